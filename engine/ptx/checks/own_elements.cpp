#include "engine/ptx/checks/own_elements.h"

namespace warplight::ptx {
namespace {

constexpr qint64 mostInAnyBlock = 1024;

// A stride has to lead from a block's part of the array to its part in a later round of the whole grid.
bool isOfWholeRounds(const Polynomial& stride, const Polynomial& partOfBlock) {
    if (stride.terms.isEmpty())
        return true;
    const Polynomial round = partOfBlock * Polynomial::of(1, {Polynomial::gridSize});
    return round * Polynomial::of(stride.terms.first() / round.terms.first()) == stride;
}

bool dependsOn(const Polynomial& polynomial, const char* factor) {
    return std::ranges::any_of(polynomial.terms.keys(),
                               [factor](const QByteArrayList& factors) { return factors.contains(factor); });
}

bool dependsOnThread(const Polynomial& polynomial) {
    return dependsOn(polynomial, Polynomial::thread) || dependsOn(polynomial, Polynomial::threadsRow);
}

// Of accesses whose addresses differ only by numbers.
struct CommonAddress {
    Polynomial base;
    QList<Polynomial> strides;
    QMap<qint64, qint64> endsByOffset;
};

std::optional<CommonAddress> commonAddressOf(const QList<Access>& accesses,
                                             const QHash<QByteArray, IndexFormula>& formulas) {
    CommonAddress common;
    for (const Access& access : accesses) {
        if (!formulas.contains(access.base) || access.kind != Access::Kind::Scalar)
            return std::nullopt;
        Polynomial address = formulas[access.base].base;
        const qint64 offset = address.take({}) + access.offset;
        if (!common.endsByOffset.isEmpty() && common.base != address)
            return std::nullopt;
        common.base = address;
        common.strides << formulas[access.base].strides;
        common.endsByOffset[offset] = std::max(common.endsByOffset.value(offset, offset), offset + access.size);
    }
    return accesses.isEmpty() ? std::nullopt : std::optional(common);
}

// In elements of this size, from one that is accessed to the next. 0 if an access reaches into another element.
qint64 shortestGapIn(const CommonAddress& common, qint64 elementSize) {
    const qint64 first = common.endsByOffset.firstKey();
    qint64 gap = mostInAnyBlock * mostInAnyBlock;
    qint64 previous = 0;
    for (const auto& [offset, end] : common.endsByOffset.asKeyValueRange()) {
        const qint64 element = (offset - first) / elementSize;
        if (end - first > (element + 1) * elementSize)
            return 0;
        if (element != previous)
            gap = std::min(gap, element - previous);
        previous = element;
    }
    return gap;
}

} // namespace

std::optional<OwnWords> ownWordsOf(const QList<Access>& accesses, const QHash<QByteArray, IndexFormula>& formulas) {
    constexpr qint64 fewestUsualThreads = 64;
    std::optional<CommonAddress> common = commonAddressOf(accesses, formulas);
    if (!common || !common->strides.isEmpty())
        return std::nullopt;
    const qint64 columnStep = common->base.take({Polynomial::thread});
    const qint64 rowStep = common->base.take({Polynomial::threadsRow});
    const bool isTransposed = rowStep != 0 && rowStep < columnStep;
    const qint64 inner = isTransposed ? rowStep : columnStep;
    const qint64 outer = isTransposed ? columnStep : rowStep;
    if (inner <= 0 || outer % inner != 0 || dependsOnThread(common->base))
        return std::nullopt;
    const qint64 gap = shortestGapIn(*common, inner);
    const qint64 length = std::min(outer == 0 ? gap : std::min(gap, outer / inner), mostInAnyBlock);
    const qint64 count = outer == 0 ? 1 : std::clamp(gap / (outer / inner), qint64(1), mostInAnyBlock);
    if (length * count < fewestUsualThreads)
        return std::nullopt;
    return isTransposed ? OwnWords{count, length} : OwnWords{length, count};
}

std::optional<OwnElements> ownElementsOf(const QList<Access>& accesses,
                                         const QHash<QByteArray, IndexFormula>& formulas) {
    const std::optional<CommonAddress> common = commonAddressOf(accesses, formulas);
    if (!common)
        return std::nullopt;
    Polynomial rest = common->base;
    const qint64 threadStep = rest.take({Polynomial::thread});
    const OwnElements own{mostInAnyBlock, rest.take({Polynomial::block}),
                          rest.take({Polynomial::block, Polynomial::blockSize})};
    const Polynomial partOfBlock =
        Polynomial::of(own.bytesOfBlock) + Polynomial::of(own.bytesOfThread, {Polynomial::blockSize});
    const qint64 width = std::ranges::max(common->endsByOffset) - common->endsByOffset.firstKey();
    const auto keepsToOwnPart = [&](const Polynomial& stride) { return isOfWholeRounds(stride, partOfBlock); };
    if (threadStep <= 0 || partOfBlock.terms.size() != 1 || dependsOnThread(rest) ||
        dependsOn(rest, Polynomial::block) || !std::ranges::all_of(common->strides, keepsToOwnPart))
        return std::nullopt;
    // Only an update can race within a block.
    const bool reads = std::ranges::count(accesses, agent::Touch::Write, &Access::touch) < accesses.size();
    if (width > threadStep && (reads || own.bytesOfBlock == 0))
        return std::nullopt;
    if (own.bytesOfBlock == 0)
        return own.bytesOfThread >= threadStep ? std::optional(own) : std::nullopt;
    if (own.bytesOfBlock < width)
        return std::nullopt;
    return OwnElements{(own.bytesOfBlock - width) / threadStep + 1, own.bytesOfBlock, 0};
}

} // namespace warplight::ptx
