#include "widgets/output/text_panes.h"

#include "engine/api/terminal_text.h"
#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QRegularExpression>
#include <QScrollBar>
#include <QShortcut>

namespace warplight {
namespace {

constexpr int keptLines = 10000;
constexpr qsizetype maxBacklog = 1 << 19;
// Laying out more than this at once, or a longer line, would stall the window.
constexpr qsizetype batchLength = 1 << 13;
constexpr int longestLine = 2000;

} // namespace

TextPane::TextPane() {
    view_->setReadOnly(true);
    view_->setUndoRedoEnabled(false);
    view_->setMaximumBlockCount(keptLines);
    theme::useCodeFont(view_);
    view_->setFrameShape(QFrame::NoFrame);
    theme::useCodeFont(input_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    // In this order, the input is the first to get the keyboard.
    layout->addWidget(input_);
    layout->insertWidget(0, view_);
    setFocusProxy(input_);
    batch_.setSingleShot(true);
    batch_.setInterval(5);
    connect(&batch_, &QTimer::timeout, this, &TextPane::flush);
    connect(input_, &QLineEdit::returnPressed, this, [this] {
        history_ << input_->text();
        recalled_ = history_.size();
        input_->clear();
        emit entered(history_.last());
    });
}

void TextPane::append(const QString& text) {
    unshown_ += text;
    if (unshown_.size() > maxBacklog)
        unshown_ = tr("\n[Output came too fast to keep. The newest follows.]\n") + unshown_.right(maxBacklog / 2);
    if (!batch_.isActive())
        batch_.start();
}

void TextPane::clear() {
    unshown_.clear();
    view_->clear();
}

void TextPane::flush() {
    if (!isVisible() || unshown_.isEmpty())
        return;
    static const QRegularExpression longLine(QString("([^\n]{%1})").arg(longestLine));
    const qsizetype lineEnd = unshown_.lastIndexOf('\n', std::min(batchLength, unshown_.size() - 1));
    const qsizetype length = unshown_.size() > batchLength && lineEnd >= 0 ? lineEnd + 1 : batchLength;
    const QString text = withoutTerminalCodes(unshown_.left(length)).replace(longLine, "\\1\n");
    unshown_.remove(0, length);
    QScrollBar* bar = view_->verticalScrollBar();
    const bool following = bar->value() == bar->maximum();
    QTextCursor end(view_->document());
    end.movePosition(QTextCursor::End);
    end.insertText(end.positionInBlock() > longestLine ? '\n' + text : text);
    if (following)
        bar->setValue(bar->maximum());
    batch_.start();
}

void TextPane::setPrompt(const QString& prompt, const QString& whyNot) {
    // Read-only and not disabled, which would take the keyboard away at every step.
    input_->setReadOnly(!whyNot.isEmpty());
    input_->setPlaceholderText(whyNot.isEmpty() ? prompt : whyNot);
    input_->setAccessibleName(prompt);
}

void TextPane::showEvent(QShowEvent*) {
    batch_.start();
}

void TextPane::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down)
        return QWidget::keyPressEvent(event);
    recalled_ = std::clamp<qsizetype>(recalled_ + (event->key() == Qt::Key_Up ? -1 : 1), 0, history_.size());
    input_->setText(history_.value(recalled_));
}

OutputPane::OutputPane(Session& session) {
    const auto prompt = [this, &session] {
        setPrompt(tr("Input for the program (Ctrl+D ends it)"),
                  session.isLive() && session.target().kind == TargetKind::Launch ? QString()
                  : session.state() == State::Idle
                      ? tr("Nothing is being debugged.")
                      : tr("Only a program that Warplight has launched takes input here."));
    };
    prompt();
    connect(&session, &Session::stateChanged, this, prompt);
    connect(&session, &Session::started, this, [this] {
        clear();
        openLine_.reset();
    });
    connect(&session, &Session::printed, this, [this](const QString& text, qint64 dropped, const ProcessId& process) {
        append(labelled(dropped ? tr("\n[%1 bytes of output left out]\n").arg(dropped) + text : text, process));
    });
    connect(this, &TextPane::entered, &session,
            [&session](const QString& line) { session.sendInput(line.toUtf8() + '\n'); });
    new QShortcut(
        Qt::CTRL | Qt::Key_D, this, [&session] { session.sendInput("\x04"); }, Qt::WidgetWithChildrenShortcut);
}

QString OutputPane::labelled(QString text, const ProcessId& process) {
    if (text.isEmpty())
        return text;
    const bool continuesLine = openLine_ == process;
    const QString gap = openLine_ && !continuesLine ? "\n" : "";
    const bool endsLine = text.endsWith('\n');
    openLine_ = endsLine ? std::nullopt : std::optional(process);
    if (process.pid == 0)
        return gap + text;
    const QString label = '[' + nameOf(process) + "] ";
    text.chop(endsLine ? 1 : 0);
    return gap + (continuesLine ? "" : label) + text.replace('\n', '\n' + label) + (endsLine ? "\n" : "");
}

ConsolePane::ConsolePane(Session& session) {
    const auto prompt = [this, &session] {
        setPrompt(tr("A cuda-gdb command, such as “info cuda warps”"),
                  session.isStopped() ? QString() : tr("Commands need a stopped program."));
    };
    prompt();
    connect(&session, &Session::stateChanged, this, prompt);
    connect(&session, &Session::consolePrinted, this, &ConsolePane::append);
    connect(this, &TextPane::entered, &session, [this, &session](const QString& line) {
        if (!session.isStopped() || line.trimmed().isEmpty())
            return;
        append("> " + line + '\n');
        session.runConsoleCommand(line);
    });
}

} // namespace warplight
