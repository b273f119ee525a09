#pragma once

#include "engine/api/gpu_state.h"

#include <QFont>
#include <QIcon>
#include <QPalette>

namespace warplight::theme {

enum class Scheme { System, Light, Dark };

void apply(Scheme scheme);
bool isDark();
QFont codeFont();
// From resources/icons, with "currentColor" following the palette.
QIcon icon(const QString& name);

constexpr QRgb notFinite = 0xffff2bd6;
QColor changed();
QColor fault();
QColor focusMark();
QColor notResident();
QColor colorOf(WarpState state);
QString nameOf(WarpState state);
// A colour scale that is also ordered by lightness. 0 is low, and 1 is high.
QRgb heat(double fraction);
QColor tinted(const QColor& color, double strength);
// The shape that goes with the colour of a fault or a NaN.
void drawCross(QPainter& painter, QPointF centre, double size);

} // namespace warplight::theme
