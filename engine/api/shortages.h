#pragma once

namespace warplight {

// From now on, a lack of memory, threads or descriptors ends the process with this status and one line that names it,
// where Qt or the C++ library would abort. Call it once the translations are installed.
void explainShortages(int status);

} // namespace warplight
