#pragma once

#include "tests/ui/window_driver.h"

// What must hold while shapes.cu hangs, whether it is live or in a dump.
namespace warplight::test {

void checkBrowsingShapes(WindowDriver& user);
void checkValuesOfShapes(WindowDriver& user);
// Views a buffer, and returns its summary line.
QString viewBuffer(WindowDriver& user, const QString& expression, const QString& shape = {});

} // namespace warplight::test
