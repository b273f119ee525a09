#include "widgets/source/edit_dialog.h"

#include "engine/api/write_file.h"
#include "widgets/common/pane.h"
#include "widgets/common/theme.h"
#include "widgets/source/syntax.h"

#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFuture>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTextBlock>

namespace warplight {
namespace {

constexpr QByteArrayView byteOrderMark = "\xef\xbb\xbf";

QString unusedNameBeside(const QString& path) {
    QString name = path + ".orig";
    for (int number = 2; QFileInfo::exists(name); ++number)
        name = path + ".orig" + QString::number(number);
    return name;
}

// Writes only over what is expected there. Otherwise it returns what it has found.
std::optional<QByteArray> replaceFile(const QString& path, const QByteArray& expected, const QByteArray& contents,
                                      bool keepsOld) {
    const auto failureOf = [](const QString& name, const QFileDevice& file) {
        return Failure(Tr::tr("Cannot write %1: %2.").arg(name, file.errorString()));
    };
    QFile old(path);
    if (!old.open(QIODevice::ReadOnly) && old.exists())
        throw failureOf(path, old);
    const bool isThere = old.isOpen();
    if (QByteArray found = isThere ? old.readAll() : expected; found != expected)
        return found;
    const QString spare = unusedNameBeside(path);
    const bool isKept = keepsOld && isThere ? old.copy(spare) : true;
    if (!isKept)
        throw failureOf(spare, old);
    writeFile(path, contents);
    return std::nullopt;
}

} // namespace

EditDialog::EditDialog(Workspace& workspace, const Place& place, QWidget* parent)
    : QDialog(parent), path_(place.file), text_(new QPlainTextEdit), remark_(plainLabel(tr("Reading…"))),
      buttons_(new QDialogButtonBox(QDialogButtonBox::Cancel)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Edit %1").arg(QFileInfo(path_).fileName()));
    resize(860, 560);
    text_->setAccessibleName(windowTitle());
    text_->setLineWrapMode(QPlainTextEdit::NoWrap);
    text_->setReadOnly(true);
    theme::useCodeFont(text_);
    auto* highlighter = new KSyntaxHighlighting::SyntaxHighlighter(text_->document());
    highlighter->setTheme(syntaxTheme());
    highlighter->setDefinition(syntaxOf(path_));
    remark_->setObjectName("remark");
    remark_->setWordWrap(true);
    const auto addSaveButton = [this](const QString& label, const QKeySequence& key, bool replays) {
        QPushButton* button = saveButtons_.emplace_back(buttons_->addButton(label, QDialogButtonBox::ActionRole));
        button->setShortcut(key);
        button->setToolTip(key.toString(QKeySequence::NativeText));
        button->hide();
        connect(button, &QPushButton::clicked, this, [this, replays] { save(replays); });
    };
    addSaveButton(tr("Save"), QKeySequence::Save, false);
    if (workspace.session().isStopped() && workspace.session().stop().replay.isPossible)
        addSaveButton(tr("Save, Rebuild and Replay"), Qt::CTRL | Qt::SHIFT | Qt::Key_R, true);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(text_, 1);
    layout->addWidget(remark_);
    layout->addWidget(buttons_);
    connect(buttons_, &QDialogButtonBox::rejected, this, &EditDialog::reject);
    connect(text_->document(), &QTextDocument::undoCommandAdded, this, [this] { hasWarnedOfLoss_ = false; });
    workspace.expectEdit(path_);
    workspace.session().ask(ReadFileRequest{path_}, this,
                            [this, line = place.line](const Result<MachineFile>& file) { load(file, line); });
}

void EditDialog::load(const Result<MachineFile>& file, int line) {
    if (!file)
        return remark_->setText(file.error());
    onDisk_ = file->contents;
    hasByteOrderMark_ = onDisk_.startsWith(byteOrderMark);
    hasCarriageReturns_ = onDisk_.contains("\r\n");
    text_->setPlainText(SourceText::from(*file, {}).text);
    text_->setTextCursor(
        QTextCursor(text_->document()->findBlockByNumber(std::clamp(line, 1, text_->blockCount()) - 1)));
    text_->centerCursor();
    if (contents() != onDisk_)
        return remark_->setText(tr("Saving would change more than your edit, since this file is not UTF-8, mixes line "
                                   "endings or has very long lines. Use Source → Open in Editor."));
    remark_->clear();
    text_->setReadOnly(false);
    for (QPushButton* button : std::as_const(saveButtons_))
        button->show();
}

QByteArray EditDialog::contents() const {
    const QString ending = hasCarriageReturns_ ? "\r\n" : "\n";
    // toPlainText() would turn each no-break space into a plain one.
    QString text = text_->document()->toRawText();
    text.replace(QChar::ParagraphSeparator, ending).replace(QChar::LineSeparator, ending);
    return (hasByteOrderMark_ ? byteOrderMark.toByteArray() : QByteArray()) + text.toUtf8();
}

void EditDialog::save(bool replays) {
    if (text_->isReadOnly())
        return;
    text_->setReadOnly(true);
    remark_->setText(tr("Saving…"));
    const auto write = [path = path_, expected = onDisk_, edited = contents(), keepsOld = hasOutsideEdit_] {
        return attempt([&] { return replaceFile(path, expected, edited, keepsOld); });
    };
    QtFuture::makeReadyVoidFuture()
        .then(QtFuture::Launch::Async, write)
        .then(this,
              [this, replays](const Result<std::optional<QByteArray>>& outcome) { finishSaving(outcome, replays); });
}

void EditDialog::finishSaving(const Result<std::optional<QByteArray>>& outcome, bool replays) {
    text_->setReadOnly(false);
    if (!outcome)
        return remark_->setText(outcome.error());
    if (const std::optional<QByteArray>& found = *outcome) {
        onDisk_ = *found;
        hasOutsideEdit_ = true;
        return remark_->setText(tr("Something else has changed the file, so nothing was saved. If you save again, that "
                                   "version is kept beside it, in a file that ends in .orig."));
    }
    accept();
    if (replays)
        emit replayWanted();
}

void EditDialog::reject() {
    if (!text_->document()->isModified() || hasWarnedOfLoss_)
        return QDialog::reject();
    hasWarnedOfLoss_ = true;
    remark_->setText(tr("Your edit is not saved. Cancel again to throw it away."));
}

} // namespace warplight
