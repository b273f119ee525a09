#include "widgets/source/source_editor.h"

#include "engine/api/source_text.h"
#include "widgets/breakpoints/breakpoint_dialog.h"
#include "widgets/common/pane.h"
#include "widgets/common/theme.h"
#include "widgets/source/hover_popup.h"
#include "widgets/source/inline_values.h"
#include "widgets/source/syntax.h"
#include "widgets/source/value_commands.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QPainter>
#include <QTextBlock>
#include <QToolTip>

namespace warplight {
namespace {

constexpr int markWidth = 20;

QString shortCount(qint64 count) {
    return count < 10000 ? QString::number(count) : QString("%1k").arg(count / 1000);
}

} // namespace

SourceEditor::SourceEditor(Workspace& workspace, QString path, HoverPopup& hover)
    : workspace_(workspace), path_(std::move(path)), hover_(hover),
      highlighter_(new KSyntaxHighlighting::SyntaxHighlighter(document())) {
    setAccessibleName(tr("Source of %1").arg(path_));
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setLineWrapMode(NoWrap);
    setFrameShape(NoFrame);
    theme::useCodeFont(this);
    applyFont();
    viewport()->setMouseTracking(true);
    highlighter_->setDefinition(syntaxOf(path_));
    applyTheme();
    gutter_->installEventFilter(this);
    const auto repaintGutter = [this] { gutter_->update(); };
    connect(this, &QPlainTextEdit::updateRequest, this, repaintGutter);
    connect(this, &QPlainTextEdit::cursorPositionChanged, &hover, &HoverPopup::release);
    connect(&workspace, &Workspace::projectChanged, this, repaintGutter);
    connect(&workspace, &Workspace::findingsChanged, this, repaintGutter);
    connect(&workspace.session(), &Session::breakpointStatesChanged, this, repaintGutter);
}

void SourceEditor::setText(const QString& text) {
    if (text == text_)
        return;
    text_ = text;
    const int line = cursorLine();
    setPlainText(text);
    placeGutter();
    goToLine(line);
}

void SourceEditor::applyTheme() {
    highlighter_->setTheme(syntaxTheme());
    highlighter_->rehighlight();
    setCurrentLine(currentLine_);
}

void SourceEditor::applyFont() {
    constexpr int tabWidth = 4;
    setTabStopDistance(tabWidth * fontMetrics().horizontalAdvance(' '));
    placeGutter();
}

void SourceEditor::goToLine(int line) {
    QTextCursor cursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1));
    const bool wellInView = viewport()->rect().adjusted(0, 20, 0, -40).contains(0, cursorRect(cursor).center().y());
    setTextCursor(cursor);
    if (!wellInView)
        centerCursor();
}

void SourceEditor::setCurrentLine(int line) {
    currentLine_ = line;
    const StopReason reason = workspace_.session().stop().reason;
    const bool faulted = (reason == StopReason::Fault || reason == StopReason::Assert || reason == StopReason::Check) &&
                         workspace_.session().stop().place.line == line;
    const QTextEdit::ExtraSelection bar =
        lineBar(document()->findBlockByNumber(line - 1), faulted ? theme::fault() : theme::focusMark());
    setExtraSelections(line > 0 && line <= blockCount() ? QList{bar} : QList<QTextEdit::ExtraSelection>());
    gutter_->update();
}

void SourceEditor::setThreadCounts(const QHash<int, qint64>& byLine) {
    threadCounts_ = byLine;
    gutter_->update();
}

void SourceEditor::setInlineValues(const QHash<int, QString>& byLine) {
    inlineValues_ = byLine;
    viewport()->update();
}

void SourceEditor::setSoughtText(const QString& text) {
    sought_ = text;
    viewport()->update();
}

void SourceEditor::paintEvent(QPaintEvent* event) {
    QPlainTextEdit::paintEvent(event);
    QPainter painter(viewport());
    QFont italic = font();
    italic.setItalic(true);
    painter.setFont(italic);
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        if (blockBoundingGeometry(block).translated(contentOffset()).top() > viewport()->height())
            break;
        paintOver(painter, block);
    }
}

void SourceEditor::paintOver(QPainter& painter, const QTextBlock& block) const {
    const auto caretAt = [&](qsizetype column) {
        QTextCursor cursor(block);
        cursor.setPosition(block.position() + int(column));
        return cursorRect(cursor);
    };
    QColor highlight = theme::focusMark();
    highlight.setAlphaF(0.35F);
    for (const qsizetype column : matchesIn(block.text(), sought_))
        painter.fillRect(caretAt(column) | caretAt(column + sought_.size()), highlight);
    const QString values = inlineValues_.value(block.blockNumber() + 1);
    if (values.isEmpty())
        return;
    const int space = fontMetrics().horizontalAdvance(' ');
    QRect area = caretAt(block.length() - 1).translated(3 * space, 0);
    const QString shown = fittedValues(values, painter.fontMetrics(), viewport()->width() - area.left() - 2 * space);
    if (shown.isEmpty())
        return;
    area.setWidth(painter.fontMetrics().horizontalAdvance(shown) + 2 * space);
    painter.fillRect(area, theme::tinted(palette().link().color(), 0.12));
    painter.setPen(palette().link().color());
    painter.drawText(area, Qt::AlignCenter, shown);
}

void SourceEditor::placeGutter() {
    const int width =
        markWidth + fontMetrics().horizontalAdvance('0') * int(QString::number(blockCount()).size() + 5) + 4;
    setViewportMargins(width, 0, 0, 0);
    gutter_->setGeometry(0, 0, width, viewport()->height());
}

void SourceEditor::paintGutter() {
    QPainter painter(gutter_);
    painter.fillRect(gutter_->rect(), palette().base());
    QHash<int, QString> marks;
    const QMultiHash<int, QString> findings = findingsByLine();
    for (const int line : findings.uniqueKeys())
        marks[line] = "warning";
    for (const Breakpoint& breakpoint : workspace_.breakpointsIn(path_))
        marks[workspace_.lineOf(breakpoint)] = appearanceOf(breakpoint, workspace_.session()).first;
    const int countWidth = fontMetrics().horizontalAdvance('0') * 4 + 4;
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.85);
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRect row = blockBoundingGeometry(block).translated(contentOffset()).toRect();
        if (row.top() > gutter_->height())
            break;
        const int line = block.blockNumber() + 1;
        const int height = fontMetrics().height();
        const QRect mark(2, row.top() + (height - 16) / 2, 16, 16);
        if (marks.contains(line))
            theme::icon(marks[line]).paint(&painter, mark);
        if (line == currentLine_)
            theme::icon("current").paint(&painter, mark);
        painter.setFont(font());
        painter.setPen(palette().color(line == cursorLine() ? QPalette::Text : QPalette::PlaceholderText));
        painter.drawText(0, row.top(), gutter_->width() - countWidth - 5, height, Qt::AlignRight,
                         QString::number(line));
        if (threadCounts_.contains(line)) {
            const QRect badge(gutter_->width() - countWidth - 1, row.top(), countWidth, height - 1);
            painter.fillRect(badge, theme::tinted(theme::colorOf(theme::WarpLook::Running), 0.4));
            painter.setFont(small);
            painter.setPen(palette().text().color());
            painter.drawText(badge, Qt::AlignCenter, shortCount(threadCounts_[line]));
        }
    }
}

QMultiHash<int, QString> SourceEditor::findingsByLine() const {
    QMultiHash<int, QString> sentences;
    for (const Finding& finding : workspace_.checkOutcome().findings)
        for (const Place& place : {finding.place, finding.other.value_or(OtherSide{}).place})
            if (place.file == path_ && !sentences.contains(place.line, finding.message))
                sentences.insert(place.line, finding.message);
    return sentences;
}

int SourceEditor::lineAt(int y) const {
    return cursorForPosition({0, y}).blockNumber() + 1;
}

QString SourceEditor::gutterToolTip(int line) const {
    QStringList parts;
    for (const Breakpoint& breakpoint : workspace_.breakpointsIn(path_))
        if (workspace_.lineOf(breakpoint) == line)
            parts << breakpoint.fullCondition() << appearanceOf(breakpoint, workspace_.session()).second;
    parts << findingsByLine().values(line);
    if (threadCounts_.contains(line))
        parts << tr("GPU threads on this line: %1").arg(threadCounts_[line]);
    parts.removeAll(QString());
    return plainToolTip(parts.join('\n'));
}

bool SourceEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched != gutter_)
        return QPlainTextEdit::eventFilter(watched, event);
    if (event->type() == QEvent::Paint) {
        paintGutter();
    } else if (event->type() == QEvent::MouseButtonPress &&
               static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton) {
        workspace_.toggleBreakpoint(path_, lineAt(static_cast<QMouseEvent*>(event)->pos().y()));
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), gutterToolTip(lineAt(help->y())), gutter_);
    } else if (event->type() == QEvent::ContextMenu) {
        contextMenuEvent(static_cast<QContextMenuEvent*>(event));
    } else {
        return false;
    }
    return true;
}

QString SourceEditor::expressionAt(const QPoint& position) const {
    const QTextCursor cursor = cursorForPosition(position);
    if (textCursor().hasSelection() && textCursor().selectionStart() <= cursor.position() &&
        cursor.position() <= textCursor().selectionEnd())
        return textCursor().selectedText().simplified();
    const QRect caret = cursorRect(cursor);
    if (!caret.adjusted(-10, 0, 10, 0).contains(position))
        return {};
    return valueAtColumn(cursor.block().text(), cursor.positionInBlock() - (position.x() < caret.x()));
}

QString SourceEditor::expressionAtCursor() const {
    const QTextCursor cursor = textCursor();
    return cursor.hasSelection() ? cursor.selectedText().simplified()
                                 : valueAtColumn(cursor.block().text(), cursor.positionInBlock());
}

bool SourceEditor::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const QPoint position = static_cast<QHelpEvent*>(event)->pos();
        const QRect caret = cursorRect(cursorForPosition(position));
        hover_.request(expressionAt(position),
                       {viewport()->mapToGlobal(caret.topLeft() - QPoint(12, 0)), caret.size()});
        return true;
    }
    if (event->type() == QEvent::Leave ||
        (event->type() == QEvent::MouseMove &&
         expressionAt(static_cast<QMouseEvent*>(event)->pos()) != hover_.expression()))
        hover_.release();
    return QPlainTextEdit::viewportEvent(event);
}

void SourceEditor::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    placeGutter();
    // The line is chosen before a new tab or layout has its size.
    if (currentLine_ == cursorLine() && event->size().height() != event->oldSize().height())
        centerCursor();
}

void SourceEditor::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        applyTheme();
    else if (event->type() == QEvent::FontChange)
        applyFont();
}

void SourceEditor::editBreakpoint(int line) {
    (new BreakpointDialog(workspace_, workspace_.breakpointOn(path_, line), this))->open();
}

void SourceEditor::contextMenuEvent(QContextMenuEvent* event) {
    const QPoint position = viewport()->mapFromGlobal(event->globalPos());
    const QString expression = expressionAt(position);
    const Breakpoint destination{0, BreakpointKind::Line, path_, lineAt(position.y())};
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (!expression.isEmpty()) {
        menu->addSection(QString(expression).left(40).replace('&', "&&"));
        const RecordingPlan value{path_, destination.line, expression};
        for (const ValueCommand& command : valueCommands())
            menu->addAction(command.text, this, [this, command, value] { command.run(workspace_, value); })
                ->setObjectName(command.name);
        menu->addSeparator();
    }
    const bool hasBreakpoint = workspace_.breakpointOn(path_, destination.line).id != 0;
    menu->addAction(hasBreakpoint ? tr("&Edit Breakpoint…") : tr("Conditional Br&eakpoint…"), this,
                    [this, destination] { editBreakpoint(destination.line); });
    Session& session = workspace_.session();
    const auto addMotion = [&](const QString& text, Motion motion) {
        menu->addAction(text, this, [&session, motion, destination] { session.resume(motion, destination); });
    };
    const bool canMove = session.isStopped() && session.isLive();
    if (canMove)
        addMotion(tr("Run to &Here"), Motion::RunTo);
    if (canMove && !session.selection().focus.gpu)
        addMotion(tr("Set &Next Statement"), Motion::JumpTo);
    menu->addSeparator();
    const QString line = document()->findBlockByNumber(destination.line - 1).text();
    if (textCursor().hasSelection())
        menu->addAction(tr("&Copy"), this, &QPlainTextEdit::copy);
    else
        menu->addAction(tr("&Copy Line"), this, [line] { QGuiApplication::clipboard()->setText(line); });
    menu->popup(event->globalPos());
}

} // namespace warplight
