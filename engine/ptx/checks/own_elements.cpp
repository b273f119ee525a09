#include "engine/ptx/checks/own_elements.h"

namespace warplight::ptx {
namespace {

// A stride has to lead from a block's part of the array to its part in a later round of the whole grid.
bool isOfWholeRounds(const Polynomial& stride, const Polynomial& partOfBlock) {
    if (stride.terms.isEmpty())
        return true;
    const Polynomial round = partOfBlock * Polynomial::of(1, {Polynomial::gridSize});
    return round * Polynomial::of(stride.terms.first() / round.terms.first()) == stride;
}

bool dependsOnThread(const Polynomial& polynomial) {
    return std::ranges::any_of(polynomial.terms.keys(), [](const QByteArrayList& factors) {
        return factors.contains(Polynomial::thread) || factors.contains(Polynomial::block);
    });
}

} // namespace

std::optional<OwnElements> ownElementsOf(const QList<Access>& accesses,
                                         const QHash<QByteArray, IndexFormula>& formulas) {
    constexpr qint64 mostInAnyBlock = 1024;
    std::optional<Polynomial> common;
    QList<Polynomial> strides;
    qint64 first = INT64_MAX;
    qint64 end = INT64_MIN;
    for (const Access& access : accesses) {
        if (!formulas.contains(access.base) || access.kind != Access::Kind::Scalar)
            return std::nullopt;
        Polynomial address = formulas[access.base].base;
        const qint64 offset = address.take({}) + access.offset;
        if (common.value_or(address) != address)
            return std::nullopt;
        common = address;
        strides << formulas[access.base].strides;
        first = std::min(first, offset);
        end = std::max(end, offset + access.size);
    }
    Polynomial rest = common.value_or(Polynomial{});
    const qint64 threadStep = rest.take({Polynomial::thread});
    const OwnElements own{mostInAnyBlock, rest.take({Polynomial::block}),
                          rest.take({Polynomial::block, Polynomial::blockSize})};
    const Polynomial partOfBlock =
        Polynomial::of(own.bytesOfBlock) + Polynomial::of(own.bytesOfThread, {Polynomial::blockSize});
    const qint64 width = end - first;
    const auto keepsToOwnPart = [&](const Polynomial& stride) { return isOfWholeRounds(stride, partOfBlock); };
    if (threadStep <= 0 || partOfBlock.terms.size() != 1 || dependsOnThread(rest) ||
        !std::ranges::all_of(strides, keepsToOwnPart))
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
