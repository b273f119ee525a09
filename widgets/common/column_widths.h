#pragma once

#include <QHeaderView>

namespace warplight {

// Fits a view's columns, but keeps each one that the user has dragged. It knows a column by its title.
class ColumnWidths : public QObject {
    Q_OBJECT
public:
    // The header's own. Drags are noticed from the first call on.
    static ColumnWidths& of(QHeaderView* header);

    // For the first columns.
    void propose(const QList<int>& widths);
    void fitContents();
    // For after the columns have been sized in any other way.
    void restoreDragged();

private:
    explicit ColumnWidths(QHeaderView* header);
    bool eventFilter(QObject* watched, QEvent* event) override;
    QString titleOf(int column) const;

    QHeaderView* header_;
    QHash<QString, int> dragged_;
    bool isPressed_ = false;
};

} // namespace warplight
