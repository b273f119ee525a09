#pragma once

#include "widgets/common/workspace.h"

#include <QPlainTextEdit>

namespace KSyntaxHighlighting {

class SyntaxHighlighter;
} // namespace KSyntaxHighlighting

namespace warplight {

class HoverPopup;

// One source file, read-only, with a gutter for breakpoints, the current line and where the GPU's threads are.
class SourceEditor : public QPlainTextEdit {
    Q_OBJECT
public:
    SourceEditor(Workspace& workspace, QString path, HoverPopup& hover);

    const QString& path() const { return path_; }
    const QString& text() const { return text_; }
    void setText(const QString& text);
    int cursorLine() const { return textCursor().blockNumber() + 1; }
    void goToLine(int line);
    // 0 for none.
    void setCurrentLine(int line);
    int currentLine() const { return currentLine_; }
    void setThreadCounts(const QHash<int, qint64>& byLine);
    void setInlineValues(const QHash<int, QString>& byLine);
    const QHash<int, QString>& inlineValues() const { return inlineValues_; }
    // Each of its matches is marked.
    void setSoughtText(const QString& text);
    QString expressionAtCursor() const;
    // The line's own, or a new one.
    void editBreakpoint(int line);
    QWidget* gutter() const { return gutter_; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void applyTheme();
    void applyFont();
    void placeGutter();
    void paintGutter();
    void paintOver(QPainter& painter, const QTextBlock& block) const;
    QString gutterToolTip(int line) const;
    QMultiHash<int, QString> findingsByLine() const;
    int lineAt(int y) const;
    QString expressionAt(const QPoint& position) const;

    Workspace& workspace_;
    QString path_;
    QString text_;
    HoverPopup& hover_;
    QWidget* gutter_ = new QWidget(this);
    KSyntaxHighlighting::SyntaxHighlighter* highlighter_;
    int currentLine_ = 0;
    QHash<int, qint64> threadCounts_;
    QHash<int, QString> inlineValues_;
    QString sought_;
};

} // namespace warplight
