#include "widgets/source/syntax.h"

#include "widgets/common/theme.h"

namespace warplight {

KSyntaxHighlighting::Repository& syntaxRepository() {
    static KSyntaxHighlighting::Repository repository;
    return repository;
}

KSyntaxHighlighting::Definition syntaxOf(const QString& path) {
    const KSyntaxHighlighting::Definition byName = syntaxRepository().definitionForFileName(path);
    return byName.isValid() && !path.endsWith(".h") ? byName : syntaxRepository().definitionForName("CUDA");
}

KSyntaxHighlighting::Theme syntaxTheme() {
    return syntaxRepository().theme(theme::isDark() ? "Catppuccin Mocha" : "GitHub Light");
}

QTextEdit::ExtraSelection lineBar(const QTextBlock& line, const QColor& color) {
    QTextEdit::ExtraSelection bar{QTextCursor(line), {}};
    bar.format.setBackground(theme::tinted(color, theme::isDark() ? 0.16 : 0.25));
    bar.format.setProperty(QTextFormat::FullWidthSelection, true);
    return bar;
}

} // namespace warplight
