#pragma once

#include "engine/api/buffer.h"
#include "widgets/common/theme.h"
#include "widgets/common/zoom_view.h"

#include <QPainter>
#include <cmath>

namespace warplight {

// A plane of numbers drawn as colours. What is not finite has a colour outside the scale, and a cross.
class HeatView : public ZoomView {
protected:
    // `valueAt` gives a cell's bytes or null, and `blankAt` the colour of a cell that has none.
    template <typename ValueAt, typename BlankAt>
    void paintValues(Element element, const Statistics& statistics, Cell firstNan, ValueAt valueAt, BlankAt blankAt) {
        QPainter painter(this);
        drawCells(painter, [&](Cell cell) -> QRgb {
            const char* bytes = valueAt(cell);
            if (!bytes)
                return blankAt(cell);
            const double value = decode(element, bytes);
            return std::isfinite(value) ? colors_[size_t(statistics.fraction(value) * 255)] : theme::notFinite;
        });
        drawCrosses(painter,
                    [&](Cell cell) { return valueAt(cell) && !std::isfinite(decode(element, valueAt(cell))); });
        // Sampling would miss one NaN among millions.
        if (statistics.firstNan >= 0)
            drawOutline(painter, firstNan, {QColor(theme::notFinite), 2});
        if (hasFocus())
            drawOutline(painter, cursorCell(), {Qt::white, 1});
    }

private:
    std::array<QRgb, 256> colors_ = [] {
        std::array<QRgb, 256> levels{};
        for (size_t level = 0; level < levels.size(); ++level)
            levels[level] = theme::heat(double(level) / 255);
        return levels;
    }();
};

} // namespace warplight
