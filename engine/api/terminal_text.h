#pragma once

#include <QRegularExpression>

namespace warplight {

// A program's output without its colours, and whatever else only a terminal understands.
inline QString withoutTerminalCodes(QString text) {
    static const QRegularExpression codes(R"(\x1b\[[0-9;?]*[A-Za-z]|\r(?=\n)|[\x00-\x08])");
    return text.remove(codes);
}

} // namespace warplight
