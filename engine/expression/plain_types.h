#pragma once

#include "engine/expression/expression.h"

#include <functional>

// nvcc describes only the types that a kernel's variables have. Casts to the usual others are spelled in C's own.
namespace warplight {

// "unsigned int" for "const uint32_t", and an empty string for what is no number of C's.
QString plainScalarType(const QString& type);
int sizeOfScalar(const QString& plainType);

// Gives the type that a name stands for, or the name itself.
using TypeLookup = std::function<QString(const QString&)>;

// "((float4*)p)[i].y" gives "((float*)p)[i * 4 + 1]", and a whole vector gives an array of its elements. "float(x)"
// gives a cast, and sizeof of such a type a number.
Expression withPlainTypes(Expression expression, const TypeLookup& lookUp);

} // namespace warplight
