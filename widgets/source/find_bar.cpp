#include "widgets/source/find_bar.h"

#include "widgets/common/pane.h"

#include <QShortcut>

namespace warplight {

FindBar::FindBar() : count_(plainLabel()) {
    field_->setPlaceholderText(tr("Find (Enter for the next, Shift+F3 for the previous, Esc to close)"));
    field_->setAccessibleName(field_->placeholderText());
    field_->setObjectName("find");
    count_->setObjectName("matchCount");
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 8, 0);
    layout->addWidget(field_, 1);
    layout->addWidget(count_);
    hide();
    connect(field_, &QLineEdit::returnPressed, this, [this] { findNext(false); });
    connect(field_, &QLineEdit::textEdited, this, &FindBar::findFromSelection);
    new QShortcut(
        Qt::Key_Escape, field_, [this] { end(); }, Qt::WidgetShortcut);
}

void FindBar::setEditor(SourceEditor* editor) {
    if (editor_)
        editor_->setSoughtText({});
    editor_ = editor;
    showMatches();
}

void FindBar::begin() {
    if (editor_ && editor_->textCursor().hasSelection())
        field_->setText(editor_->textCursor().selectedText());
    show();
    field_->setFocus();
    field_->selectAll();
    showMatches();
}

void FindBar::end() {
    if (editor_)
        editor_->setFocus();
    hide();
    showMatches();
}

void FindBar::findFromSelection() {
    if (!editor_)
        return;
    QTextCursor cursor = editor_->textCursor();
    cursor.setPosition(cursor.selectionStart());
    editor_->setTextCursor(cursor);
    findNext(false);
}

void FindBar::findNext(bool backwards) {
    if (!editor_)
        return;
    const QTextDocument* document = editor_->document();
    const QTextDocument::FindFlags flags = backwards ? QTextDocument::FindBackward : QTextDocument::FindFlags();
    QTextCursor found = document->find(field_->text(), editor_->textCursor(), flags);
    if (found.isNull())
        found = document->find(field_->text(), backwards ? document->characterCount() - 1 : 0, flags);
    if (!found.isNull())
        editor_->setTextCursor(found);
    showMatches();
}

void FindBar::showMatches() {
    const QString sought = isHidden() ? QString() : field_->text();
    count_->clear();
    if (editor_)
        editor_->setSoughtText(sought);
    if (!editor_ || sought.isEmpty())
        return;
    const QList<qsizetype> matches = matchesIn(editor_->text(), sought);
    const QTextCursor cursor = editor_->textCursor();
    const qsizetype current = cursor.hasSelection() ? matches.indexOf(cursor.selectionStart()) : -1;
    if (matches.isEmpty())
        count_->setText(tr("No match"));
    else if (current < 0)
        count_->setText(tr("Matches: %1").arg(matches.size()));
    else
        count_->setText(tr("%1 of %2").arg(current + 1).arg(matches.size()));
}

} // namespace warplight
