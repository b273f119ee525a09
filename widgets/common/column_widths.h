#pragma once

#include <QHeaderView>

namespace warplight {

// Fits a view's first columns to its size, until the user drags one of them.
class ColumnWidths {
public:
    void propose(QHeaderView* header, const QList<int>& widths) {
        for (int column = 0; column < given_.size(); ++column)
            if (header->sectionSize(column) != given_[column])
                return;
        given_.clear();
        for (int column = 0; column < widths.size(); ++column) {
            header->resizeSection(column, widths[column]);
            given_ << header->sectionSize(column);
        }
    }

private:
    QList<int> given_;
};

} // namespace warplight
