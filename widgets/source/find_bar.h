#pragma once

#include "widgets/source/source_editor.h"

#include <QLabel>
#include <QLineEdit>
#include <QPointer>

namespace warplight {

// Finds text in the file that is showing, in either case, and counts and marks the matches.
class FindBar : public QWidget {
    Q_OBJECT
public:
    FindBar();

    // Null for none.
    void setEditor(SourceEditor* editor);
    void begin();
    void findNext(bool backwards);

private:
    void end();
    void findFromSelection();
    void showMatches();

    QLineEdit* field_ = new QLineEdit;
    QLabel* count_;
    QPointer<SourceEditor> editor_;
};

} // namespace warplight
