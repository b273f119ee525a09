#include "engine/runs/comparison.h"

#include "engine/api/function_names.h"
#include "engine/expression/signature.h"
#include "engine/gdb/frames.h"
#include "engine/history/history.h"
#include "engine/runs/alignment.h"

#include <future>
#include <limits>
#include <unordered_map>

// A buffer whose type is not known may be scratch memory, whose contents nobody relies on. So its differences count
// only once they have reached a buffer with a type, or the host. The operation in which they began is then the answer.
namespace warplight {
namespace {

using agent::BufferPrint;
using agent::OperationKind;

constexpr double infinite = std::numeric_limits<double>::infinity();

// What has been added to the one word in which they differ, and its position from 0.
std::optional<std::pair<qint64, qint64>> changedWordOf(const BufferPrint& first, const BufferPrint& second) {
    const auto change = qint64(second.print.sum - first.print.sum);
    const auto weighted = qint64(second.print.weightedSum - first.print.weightedSum);
    const bool fitsInWord =
        change != 0 && change >= -qint64(UINT32_MAX) && change <= UINT32_MAX && weighted != INT64_MIN;
    if (!fitsInWord || weighted % change != 0 || weighted / change < 1 ||
        quint64(weighted / change - 1) > first.size / sizeof(quint32))
        return std::nullopt;
    return std::pair(change, weighted / change - 1);
}

// Relative to the size of the numbers.
double errorOf(const BufferPrint& first, const BufferPrint& second, std::optional<Element> element) {
    constexpr double unitOfFloat = 0x1p-23;
    const double size = std::sqrt(std::max(first.print.squares, second.print.squares));
    // The GPU has taken the numbers of a buffer without a type for floats.
    const bool isMeasured = first.element.size == 0 ? element == Element::Float : first.element.isFloating();
    if (!isMeasured || !std::isnormal(size))
        return infinite;
    const double overall = std::abs(first.print.projection - second.print.projection) / size;
    // One wrong number would vanish among millions.
    const auto word = element == Element::Float ? changedWordOf(first, second) : std::nullopt;
    return std::max(overall, word ? double(std::abs(word->first)) * unitOfFloat : 0.0);
}

bool mayHoldAddresses(std::optional<Element> element) {
    using enum Element;
    return !element || element == I8 || element == U8 || element == I64 || element == U64;
}

class Comparer {
public:
    Comparer(const RecordedRun& first, const RecordedRun& second, const Tolerances& tolerances)
        : first_(first), second_(second), tolerances_(tolerances) {}

    RunComparison compare() {
        constexpr size_t stretches = 1000;
        const Alignment alignment = align(first_, second_);
        const size_t count = alignment.counterparts.size();
        result_.errors.resize(qsizetype(std::min(count, stretches)));
        for (size_t index = 0; index < count; ++index) {
            const size_t other = alignment.counterparts[index];
            if (other == Alignment::none || (index > 0 && other > lastCounterpart_ + 1))
                firstGap_ = std::min(firstGap_, index);
            if (other == Alignment::none)
                continue;
            lastCounterpart_ = std::max(lastCounterpart_, other);
            ++result_.compared;
            double& error = result_.errors[qsizetype(index * size_t(result_.errors.size()) / count)];
            error = std::max(error, compareOperations(index, other));
        }
        result_.unaligned = qint64(count + alignment.secondEnd) - 2 * result_.compared;
        if (const std::optional<Origin> origin = jump_ ? jump_ : rounding_)
            result_.difference = describe(*origin);
        addRemarks(alignment);
        return result_;
    }

private:
    // Where a buffer has begun to differ.
    struct Origin {
        size_t first = 0;
        size_t second = 0;
        const BufferPrint* inFirst = nullptr;
        const BufferPrint* inSecond = nullptr;
        std::optional<Element> element;
        bool areInputsEqual = true;
        bool hasRoundedInput = false;
    };
    struct BufferState {
        quint64 counterpart = 0;
        std::optional<Element> element;
        bool isUnseen = false;   // Something may have changed it since it was last compared.
        bool isHarmless = false; // An operation has had it with other contents, and given the same results.
        bool isRounded = false;  // It differs, by rounding or by what has followed from that.
        bool holdsAddresses = false;
        std::optional<Origin> origin;
    };

    // An argument may hold a pointer that is left over from another call, so a buffer keeps the counterpart that it
    // has.
    const BufferPrint* counterpartOf(const BufferPrint& buffer, BufferState& state,
                                     std::span<const BufferPrint> others) {
        for (const BufferPrint& other : others) {
            const bool isFree = state.counterpart == 0 && other.place == buffer.place && other.size == buffer.size &&
                                !paired_.contains(other.serial);
            if (isFree) {
                state.counterpart = other.serial;
                paired_ << other.serial;
            }
            if (state.counterpart == other.serial)
                return &other;
        }
        return nullptr;
    }

    // What a kernel's symbol tells of its parameters.
    struct Signature {
        QList<std::optional<Element>> pointees;
        bool takesOnlyNumbers = false; // So it stores no address.
    };

    const Signature& signatureOf(quint32 kernel) {
        if (const auto known = signatures_.constFind(kernel); known != signatures_.cend())
            return *known;
        const QStringList types = parameterTypesOf(QString::fromUtf8(first_.names.value(kernel)));
        Signature signature{.takesOnlyNumbers = !types.isEmpty()};
        for (const QString& type : types) {
            const bool isPointer = type.contains('*');
            const std::optional<Element> element = elementNamed(type);
            signature.pointees << (isPointer ? element : std::nullopt);
            signature.takesOnlyNumbers &= isPointer ? !mayHoldAddresses(element) : element.has_value();
        }
        return *signatures_.insert(kernel, signature);
    }

    std::optional<Element> elementOf(const BufferPrint& buffer, quint32 kernel) {
        const std::optional<Element> known = warplight::elementOf(buffer.element);
        return known ? known : signatureOf(kernel).pointees.value(buffer.parameter - 1);
    }

    // Numbers can look like addresses too, so such words are left out only where addresses may have been put.
    bool areEqual(const BufferPrint& buffer, const BufferPrint& counterpart, const agent::OperationPrint& operation,
                  BufferState& state) {
        if (buffer.print.checksum == counterpart.print.checksum)
            return true;
        const bool isOnlyRead = operation.kind == OperationKind::Copy && buffer.place == 0;
        state.holdsAddresses |= !isOnlyRead && mayHoldAddresses(warplight::elementOf(buffer.element)) &&
                                !signatureOf(operation.name).takesOnlyNumbers;
        if (buffer.print.checksumWithoutAddresses != counterpart.print.checksumWithoutAddresses)
            return false;
        addresses_ += int(state.holdsAddresses);
        return state.holdsAddresses;
    }

    void judge(const Origin& origin, std::optional<Element> element, double error) {
        // Rounding errors grow from one operation to the next, but not at once by so much.
        constexpr double jumpFactor = 100;
        // They can also change an index or a flag, whose error has no measure.
        const bool followsFromRounding =
            origin.hasRoundedInput && (!std::isfinite(error) || error <= jumpFactor * greatestError_);
        const bool isJump = error > tolerances_.of(element.value_or(Element::U8)) && !followsFromRounding;
        if (std::optional<Origin>& kept = isJump ? jump_ : rounding_; !kept && !jump_)
            kept = origin;
    }

    // Returns the greatest error that can be measured.
    double compareOperations(size_t index, size_t otherIndex) {
        const RecordedRun::Operation& operation = first_.operations[index];
        const RecordedRun::Operation& other = second_.operations[otherIndex];
        bool areInputsEqual = firstGap_ > index && !operation.print.isPartial;
        partial_ += operation.print.isPartial | other.print.isPartial;
        std::vector<std::pair<BufferState*, Origin>> differing;
        size_t equal = 0;
        for (size_t position = 0; position < operation.buffers.size(); ++position) {
            const BufferPrint& buffer = operation.buffers[position];
            BufferState& state = buffers_[buffer.serial];
            const BufferPrint* counterpart = counterpartOf(buffer, state, other.buffers);
            const bool isBusy = counterpart && ((buffer.flags | counterpart->flags) & BufferPrint::IsBusy);
            areInputsEqual &= !state.isUnseen && !isBusy && !(buffer.flags & BufferPrint::IsManaged);
            state.isUnseen = isBusy;
            if (!state.element)
                state.element = elementOf(buffer, operation.print.name);
            if (!counterpart)
                continue;
            const bool isEqual = areEqual(buffer, *counterpart, operation.print, state);
            busy_ += int(isBusy && !isEqual);
            equal += size_t(isEqual);
            if (isEqual)
                state.origin.reset();
            else if (!isBusy)
                differing.emplace_back(&state, Origin{index, otherIndex, &buffer, counterpart, state.element});
        }
        return takeDifferences(differing, areInputsEqual, equal > 0);
    }

    double takeDifferences(const std::vector<std::pair<BufferState*, Origin>>& differing, bool areInputsEqual,
                           bool hasEqualOnes) {
        const auto isScratch = [](const auto& each) {
            return each.second.element.value_or(Element::U8) == Element::U8 &&
                   !(each.second.inFirst->flags & BufferPrint::IsDownloaded);
        };
        const bool isAllScratch = std::ranges::all_of(differing, isScratch);
        const bool hasRoundedInput = std::ranges::any_of(
            differing, [](const auto& each) { return each.first->origin && each.first->isRounded; });
        std::optional<Origin> inherited;
        for (const auto& each : differing) {
            BufferState& state = *each.first;
            state.isHarmless |= state.origin && isAllScratch && hasEqualOnes;
            if (state.origin && !state.isHarmless && isScratch(each) &&
                (!inherited || state.origin->first < inherited->first))
                inherited = state.origin;
        }
        double greatest = 0;
        for (auto [state, now] : differing) {
            now.areInputsEqual = areInputsEqual;
            now.hasRoundedInput = hasRoundedInput;
            state->isRounded = hasRoundedInput || !isScratch(std::pair(state, now));
            if (!state->origin)
                state->origin = inherited.value_or(now);
            hasScratch_ |= isAllScratch;
            if (isScratch(std::pair(state, now)))
                continue;
            const double error = errorOf(*now.inFirst, *now.inSecond, now.element);
            judge(hasRoundedInput ? now : *state->origin, now.element, error);
            greatest = std::isfinite(error) ? std::max(greatest, error) : greatest;
        }
        greatestError_ = std::max(greatestError_, greatest);
        return greatest;
    }

    static DifferingSide sideOf(const RecordedRun& run, size_t index, const BufferPrint& buffer) {
        const agent::OperationPrint& operation = run.operations[index].print;
        const QString symbol = QString::fromUtf8(run.names.value(operation.name));
        return {qint64(index) + 1,
                demangled(symbol),
                {symbol, qint64(operation.ordinal)},
                qint64(operation.launch),
                buffer.serial};
    }

    RunDifference::Kind kindOf(const Origin& origin) const {
        using enum RunDifference::Kind;
        const RecordedRun::Operation& operation = first_.operations[origin.first];
        if (operation.print.kind != OperationKind::Copy)
            return operation.print.kind == OperationKind::Kernel ? Kernel
                   : operation.print.kind == OperationKind::Fill ? Fill
                                                                 : Graph;
        if (operation.buffers.size() > 1)
            return Copy;
        return origin.inFirst->place == 0 ? Download : Upload;
    }

    QString nameOf(size_t index) const {
        const DifferingSide side = sideOf(first_, index, {});
        return side.kernel.isEmpty()
                   ? Tr::tr("operation %L1").arg(side.operation)
                   : Tr::tr("launch %1 of %2").arg(QString::number(side.launch.ordinal), shortName(side.kernel));
    }

    RunDifference describe(const Origin& origin) const {
        RunDifference difference{.kind = kindOf(origin),
                                 .first = sideOf(first_, origin.first, *origin.inFirst),
                                 .second = sideOf(second_, origin.second, *origin.inSecond),
                                 .bufferSize = qint64(origin.inFirst->size),
                                 .element = buffers_.at(origin.inFirst->serial).element,
                                 .isRounding = !jump_,
                                 .areInputsEqual = origin.areInputsEqual};
        if (const auto word = changedWordOf(*origin.inFirst, *origin.inSecond)) {
            difference.wordChange = word->first;
            difference.word = word->second;
        }
        if (jump_ && rounding_ && origin.hasRoundedInput)
            difference.roundingBefore = nameOf(rounding_->first);
        return difference;
    }

    void addRemarks(const Alignment& alignment) {
        QStringList& remarks = result_.remarks;
        const size_t left =
            first_.operations.size() - alignment.counterparts.size() + second_.operations.size() - alignment.secondEnd;
        if (result_.unaligned > 0)
            remarks << Tr::tr("Operations without a counterpart in the other run: %L1, from %2 on.")
                           .arg(result_.unaligned)
                           .arg(nameOf(std::min(firstGap_, alignment.counterparts.size() - 1)));
        if (first_.isCut || second_.isCut)
            remarks << Tr::tr("One of the runs has not come to a good end, and is compared as far as it goes.");
        if (left > 0)
            remarks << Tr::tr("Operations of one run after the other had ended: %L1.").arg(left);
        if (rounding_ && !jump_)
            remarks << Tr::tr("The relative error grows to %1, without a jump.").arg(greatestError_, 0, 'g', 2);
        if (result_.difference)
            return;
        if (partial_ > 0)
            remarks << Tr::tr("Operations whose buffers are not all known: %L1.").arg(partial_);
        if (busy_ > 0)
            remarks << Tr::tr("Differences while two streams were using a buffer were left out.");
        if (addresses_ > 0)
            remarks << Tr::tr("Differences in words that look like addresses were left out.");
        if (hasScratch_)
            remarks << Tr::tr(
                "Differences in scratch memory, which never reached another buffer or the host, were left out.");
    }

    const RecordedRun& first_;
    const RecordedRun& second_;
    const Tolerances& tolerances_;
    RunComparison result_;
    std::unordered_map<quint64, BufferState> buffers_; // By their serial in the first run.
    QSet<quint64> paired_;                             // Those of the second.
    QHash<quint32, Signature> signatures_;
    std::optional<Origin> rounding_;
    std::optional<Origin> jump_;
    double greatestError_ = 0;
    size_t firstGap_ = SIZE_MAX;
    size_t lastCounterpart_ = 0;
    qint64 partial_ = 0;
    qint64 busy_ = 0;
    qint64 addresses_ = 0;
    bool hasScratch_ = false;
};

} // namespace

RunComparison compareRuns(const RecordedRun& first, const RecordedRun& second, const Tolerances& tolerances) {
    return Comparer(first, second, tolerances).compare();
}

RunComparison compareRuns(const CompareRunsRequest& request) {
    std::future<RecordedRun> second = std::async(std::launch::async, RecordedRun::read, request.second);
    const RecordedRun first = RecordedRun::read(request.first);
    return compareRuns(first, second.get(), request.tolerances);
}

} // namespace warplight
