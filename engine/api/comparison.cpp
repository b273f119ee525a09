#include "engine/api/comparison.h"

#include <QtEndian>

namespace warplight {
namespace {

// A double cannot tell large 64-bit integers apart.
long double exactValue(Element element, const char* bytes) {
    if (element == Element::I64)
        return qFromUnaligned<qint64>(bytes);
    if (element == Element::U64)
        return qFromUnaligned<quint64>(bytes);
    return decode(element, bytes);
}

double roundingOf(Element element) {
    switch (element) {
    case Element::Double:
        return 1e-12;
    case Element::Float:
        return 1e-5;
    case Element::Half:
        return 1e-3;
    case Element::BFloat16:
        return 1e-2;
    case Element::Fp8E4M3:
        return 0.125;
    case Element::Fp8E5M2:
        return 0.25;
    default:
        return 0;
    }
}

} // namespace

double Tolerance::usualFor(Element one, Element other) {
    // Integers are right or wrong, whatever type their reference was saved in.
    return roundingOf(one) == 0 ? 0 : std::max(roundingOf(one), roundingOf(other));
}

Comparison Comparison::of(const Matrix& values, const Matrix& reference, Tolerance tolerance) {
    Comparison result{reference, {{}, Element::Float, values.rows, values.columns, values.columns}};
    result.disagreeing.resize(values.rows * values.columns);
    result.distances.bytes.reserve(result.disagreeing.size() * qsizetype(sizeof(float)));
    long double worstDistance = 0;
    for (qint64 index = 0; index < result.disagreeing.size(); ++index) {
        const char* cell = values.at(index / values.columns, index % values.columns);
        const char* referenceCell = reference.at(index / values.columns, index % values.columns);
        if (!cell || !referenceCell)
            break;
        const long double value = exactValue(values.element, cell);
        const long double wanted = exactValue(reference.element, referenceCell);
        const bool isEqual = value == wanted || (std::isnan(value) && std::isnan(wanted));
        const long double distance = isEqual ? 0 : std::abs(value - wanted);
        const bool isFinite = std::isfinite(distance);
        const bool agrees =
            isEqual || (isFinite && distance <= tolerance.absolute + tolerance.relative * std::abs(wanted));
        ++result.count;
        result.referenceNans += std::isnan(wanted);
        result.tolerated += agrees && !isEqual;
        result.disagreeing.setBit(index, !agrees);
        if (isFinite)
            result.largestDistance = std::max(result.largestDistance, double(distance));
        if (isFinite && !isEqual && wanted != 0)
            result.largestRelative = std::max(result.largestRelative, double(distance / std::abs(wanted)));
        if (!agrees && std::isfinite(worstDistance) && (!isFinite || distance > worstDistance)) {
            worstDistance = distance;
            result.worst = index;
        }
        const float drawn = agrees ? 0 : float(distance);
        result.distances.bytes.append(reinterpret_cast<const char*>(&drawn), sizeof drawn);
        result.ofDistances.add(drawn, index);
    }
    return result;
}

} // namespace warplight
