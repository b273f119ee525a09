#pragma once

#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/SyntaxHighlighter>
#include <KSyntaxHighlighting/Theme>
#include <QTextBlock>
#include <QTextEdit>

namespace warplight {

KSyntaxHighlighting::Repository& syntaxRepository();
KSyntaxHighlighting::Theme syntaxTheme();
KSyntaxHighlighting::Definition syntaxOf(const QString& path);
// A tinted bar behind one whole line.
QTextEdit::ExtraSelection lineBar(const QTextBlock& line, const QColor& color);

} // namespace warplight
