#pragma once

#include "tests/ui/window_driver.h"

namespace warplight::test {

// For classes.cu, stopped at INHERITED: in its dump, and live.
void checkValuesOfClasses(WindowDriver& user);

} // namespace warplight::test
