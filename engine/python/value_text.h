#pragma once

#include "engine/python/objects.h"

namespace warplight::python {

// Gives the text of an object that it knows better, such as a tensor, and otherwise nothing.
using SpecialText = std::function<std::optional<QString>(Object)>;

// As repr() would write it, cut to about a line. An instance shows its attributes, since its __repr__ is code.
QString textOfValue(const Objects& objects, Object object, const SpecialText& special);

} // namespace warplight::python
