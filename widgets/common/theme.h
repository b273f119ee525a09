#pragma once

#include "engine/api/gpu_state.h"

#include <QFont>
#include <QIcon>
#include <QPalette>

namespace warplight::theme {

enum class Scheme { System, Light, Dark };
// In rising order of interest: a block has the highest look among its warps.
enum class WarpLook { Running, Waiting, AtBreakpoint, Faulted };

void apply(Scheme scheme);
bool isDark();
QFont codeFont();
// An empty family and a size of 0 choose the usual ones.
void setCodeFont(const QString& family, int size);
// From now on, the widget has whatever font is chosen for code.
void useCodeFont(QWidget* widget);
// From resources/icons, with "currentColor" following the palette.
QIcon icon(const QString& name);

constexpr QRgb notFinite = 0xffff2bd6;
QColor changed();
QColor fault();
QColor focusMark();
QColor notResident();
WarpLook lookOf(const Warp& warp);
QColor colorOf(WarpLook look);
QString nameOf(WarpLook look);
// A colour scale that is also ordered by lightness. 0 is low, and 1 is high.
QRgb heat(double fraction);
QColor tinted(const QColor& color, double strength);
// The shape that goes with the colour of a fault or a NaN.
void drawCross(QPainter& painter, QPointF centre, double size);

} // namespace warplight::theme
