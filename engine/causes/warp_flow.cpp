#include "engine/causes/warp_flow.h"

#include "engine/expression/device_names.h"

#include <cmath>

namespace warplight {
namespace {

using SiteKind = ptx::FlowSite::Kind;
constexpr int noEvent = ThreadFlow::none;

// In units of the range in which the middle half of the other threads lie.
constexpr double leastDeviation = 3;
constexpr double deviationOfSign = 1e5;
constexpr double greatestDeviation = 1e6;

enum Rank { GoodPointer, Given, Computed, FromMemory, Loaded };

bool isFloating(Element element) {
    return element >= Element::Half;
}

double deviationAmong(double own, QList<double> others) {
    constexpr qsizetype fewestOthers = 3;
    others.removeIf([](double other) { return !std::isfinite(other); });
    if (others.size() < fewestOthers)
        return 0;
    std::ranges::sort(others);
    const double low = others[others.size() / 4];
    const double high = others[others.size() - 1 - others.size() / 4];
    const double distance = std::max({low - own, own - high, 0.0});
    const double spread = distance == 0 ? 0 : std::min(distance / (high - low), greatestDeviation);
    const bool isOnlyNegative = own < 0 && others.first() >= 0 && others.size() > 2 * fewestOthers;
    const double deviation = std::max(spread, isOnlyNegative ? deviationOfSign : 0);
    return deviation < leastDeviation ? 0 : deviation;
}

} // namespace

const ThreadFlow& WarpFlow::lane(int index) {
    return flows_.try_emplace(index, sites_, lanes_.at(index).rows).first->second;
}

double WarpFlow::numberOf(const FlowValue& value) {
    const quint64 bits = lane(value.lane).at(value.event).bits;
    return decode(value.element, reinterpret_cast<const char*>(&bits));
}

bool WarpFlow::isPointer(const FlowValue& value) {
    return sizeOf(value.element) == sizeof(quint64) && !isFloating(value.element) &&
           surroundings_.isInBuffer(lane(value.lane).at(value.event).bits);
}

QString WarpFlow::textOf(const FlowValue& value) {
    const ThreadFlow& flow = lane(value.lane);
    const quint64 bits = flow.at(value.event).bits;
    if (flow.siteOf(value.event).kind == SiteKind::Address)
        return hexAddress(bits & agent::sharedFlag ? bits & ~agent::sharedFlag : bits);
    return isPointer(value) ? hexAddress(bits) : formatBits(value.element, bits);
}

FlowValue WarpFlow::inputOf(const FlowValue& user, qsizetype input) {
    const ThreadFlow& flow = lane(user.lane);
    const ptx::FlowSite& site = flow.siteOf(user.event);
    FlowValue value{user.lane, flow.at(user.event).inputs[input]};
    if (value.event == noEvent)
        return value;
    value.element = flow.siteOf(value.event).element;
    // Loads and moves need not tell that their bits are a floating-point number.
    const bool keepsValue = flow.at(user.event).passesOn || site.kind == SiteKind::Store;
    const Element used = keepsValue ? user.element : site.floatInput.value_or(value.element);
    if ((isFloating(used) || used == Element::U32) && sizeOf(used) == sizeOf(value.element))
        value.element = used;
    Variable variable = surroundings_.variableIn(site.site, site.inputs.value(input));
    if (const ptx::FlowSite& source = flow.siteOf(value.event); variable.name.isEmpty())
        variable = surroundings_.variableIn(source.site, source.parameter);
    value.name = variable.name;
    value.declarationLine = variable.line;
    // Nor does any instruction tell whether the source has given an integer a sign.
    static const QHash<Element, Element> withoutSign{
        {Element::I16, Element::U16}, {Element::I32, Element::U32}, {Element::I64, Element::U64}};
    if (variable.isUnsigned)
        value.element = withoutSign.value(value.element, value.element);
    else if (!variable.name.isEmpty() && value.element == Element::U32)
        value.element = Element::I32;
    return value;
}

// The value gets its oldest name. But nvcc also lists a variable in a register that has its value in only one branch,
// so a name that is declared on the value's own line comes first.
FlowValue WarpFlow::pastMoves(FlowValue value) {
    QHash<int, QString> namesByLine{{value.declarationLine, value.name}};
    while (value.event != noEvent && lane(value.lane).at(value.event).passesOn) {
        FlowValue source = inputOf(value, 0);
        if (source.name.isEmpty())
            source.name = value.name;
        else
            namesByLine[source.declarationLine] = source.name;
        value = source;
    }
    const int line = value.event == noEvent ? 0 : lane(value.lane).placeOf(value.event).line;
    if (line != 0)
        value.name = namesByLine.value(line, value.name);
    return value;
}

double WarpFlow::deviationOf(const FlowValue& value) {
    QList<double> others;
    for (int index = 0; index < lanes_.size(); ++index) {
        const int event = lane(index).counterpartOf(lane(value.lane).at(value.event));
        if (index != value.lane && event != noEvent && !lanes_[index].hasFailed)
            others << numberOf({index, event, value.element});
    }
    return deviationAmong(numberOf(value), others);
}

// Its event is none unless the lanes that had this value have all got it in the same way.
FlowValue WarpFlow::sourceOfShuffle(const FlowValue& shuffled) {
    const ThreadFlow::Event& event = lane(shuffled.lane).at(shuffled.event);
    QList<FlowValue> sources;
    for (int index = 0; index < lanes_.size(); ++index) {
        const int counterpart = lane(index).counterpartOf(event);
        FlowValue given = counterpart == noEvent ? FlowValue() : inputOf({index, counterpart, shuffled.element}, 0);
        if (given.event == noEvent || lane(index).at(given.event).bits != event.bits)
            continue;
        given.element = shuffled.element;
        sources << pastMoves(given);
    }
    const bool isSpreading = !std::isfinite(numberOf(shuffled));
    return sources.size() == 1 || (isSpreading && !sources.isEmpty()) ? sources.first() : FlowValue();
}

// Nothing if it is only a part of the line's own computation.
std::optional<LineInput::Kind> WarpFlow::kindAsInput(const FlowValue& value, const FlowValue& result) {
    using enum LineInput::Kind;
    const ThreadFlow& flow = lane(value.lane);
    const Place place = flow.placeOf(value.event);
    if (value.lane != result.lane || place != flow.placeOf(result.event))
        return Value;
    switch (flow.siteOf(value.event).kind) {
    case SiteKind::Load:
        return flow.addressOf(value.event) & (agent::localFlag | agent::constantFlag) ? Unknown : Memory;
    case SiteKind::Parameter:
        return flow.at(value.event).inputs.isEmpty() ? Argument : Unknown;
    case SiteKind::Index:
        return Index;
    case SiteKind::Shuffle:
    case SiteKind::Opaque:
        return Unknown;
    default:
        return std::nullopt;
    }
}

LineInput WarpFlow::weighed(LineInput::Kind kind, const FlowValue& value) {
    const ThreadFlow& flow = lane(value.lane);
    LineInput input{kind, value, deviationOf(value), !std::isfinite(numberOf(value))};
    const SiteKind made = flow.siteOf(value.event).kind;
    if (kind == LineInput::Kind::Memory) {
        // What lies at a wrong address says nothing.
        const bool isStray = deviationOf({value.lane, flow.at(value.event).access, Element::U64}) > 0;
        input.deviation = isStray ? 0 : input.deviation;
        input.rank = Loaded;
    } else if (flow.at(value.event).dependsOnLoad) {
        input.rank = FromMemory;
    } else {
        input.rank = made == SiteKind::Parameter || made == SiteKind::Index ? Given : Computed;
    }
    if (isPointer(value))
        input.rank = GoodPointer;
    return input;
}

// A value that all neighbours share, or that one thread computes for its block, cannot be compared with others'.
void WarpFlow::markFarLargest(QList<LineInput>& inputs, const FlowValue& result) {
    constexpr double leastSize = 1 << 20;
    constexpr double leastFactor = 1 << 10;
    const auto sizeOfInput = [this](const LineInput& input) {
        return input.rank < FromMemory ? 0 : std::abs(numberOf(input.value));
    };
    const auto largest = std::ranges::max_element(inputs, {}, sizeOfInput);
    if (largest == inputs.end())
        return;
    const double size = sizeOfInput(*largest);
    const auto isNear = [&](const LineInput& input) { return sizeOfInput(input) * leastFactor > size; };
    largest->isFarLargest =
        size >= leastSize && std::abs(numberOf(result)) >= size / 2 && std::ranges::count_if(inputs, isNear) == 1;
}

QList<qint64> WarpFlow::signedOperandsOf(const FlowValue& value) {
    const ThreadFlow& flow = lane(value.lane);
    const ptx::FlowSite& site = flow.siteOf(value.event);
    QList<qint64> operands;
    for (qsizetype index = 0; index < site.inputs.size(); ++index) {
        const int input = flow.at(value.event).inputs[index];
        bool isKnown = input != noEvent;
        operands << qint32(isKnown ? qint64(flow.at(input).bits) : site.inputs[index].toLongLong(&isKnown, 0));
        if (!isKnown)
            return {};
    }
    return operands;
}

QString WarpFlow::underflowIn(const FlowValue& value) {
    const ptx::Opcode opcode = lane(value.lane).siteOf(value.event).opcode;
    const QList<qint64> operands = signedOperandsOf(value);
    if (operands.size() != 2 || (opcode != ptx::Opcode::Sub && opcode != ptx::Opcode::Add))
        return {};
    const qint64 taken = opcode == ptx::Opcode::Sub ? operands[1] : -operands[1];
    return operands[0] >= 0 && operands[0] < taken
               ? Tr::tr("%1 - %2 is below zero, and wraps around in an unsigned integer.").arg(operands[0]).arg(taken)
               : QString();
}

QString WarpFlow::overflowIn(const FlowValue& value) {
    const ptx::FlowSite& site = lane(value.lane).siteOf(value.event);
    const QList<qint64> operands = signedOperandsOf(value);
    if (operands.size() < 2)
        return {};
    const bool isProduct = site.opcode == ptx::Opcode::Mul || site.opcode == ptx::Opcode::Mad;
    qint64 exact = site.opcode == ptx::Opcode::Sub ? operands[0] - operands[1] : operands[0] + operands[1];
    QString term =
        QString("%1 %2 %3").arg(operands[0]).arg(site.opcode == ptx::Opcode::Sub ? "-" : "+").arg(operands[1]);
    if (isProduct) {
        exact = operands[0] * operands[1] + operands.value(2);
        term = QString("%1 × %2").arg(operands[0]).arg(operands[1]);
    }
    if (operands.size() > 2)
        term += QString(" + %1").arg(operands[2]);
    return exact == qint32(exact) ? QString() : Tr::tr("%1 does not fit into a signed 32-bit integer.").arg(term);
}

QString WarpFlow::oddityIn(const FlowValue& value, const FlowValue& result) {
    const ThreadFlow& flow = lane(value.lane);
    const ptx::FlowSite& site = flow.siteOf(value.event);
    if (site.kind != SiteKind::Compute)
        return {};
    if (site.mayWrap && result.element == Element::U32)
        return value.event == result.event ? underflowIn(value) : QString();
    // A hash wraps around on purpose, and then does so in most threads.
    if (site.mayWrap && !overflowIn(value).isEmpty()) {
        int wrapping = 0;
        for (int index = 0; index < lanes_.size(); ++index)
            if (const int event = lane(index).counterpartOf(flow.at(value.event)); event != noEvent)
                wrapping +=
                    int(!lanes_[index].hasFailed && index != value.lane && !overflowIn({index, event}).isEmpty());
        return 2 * wrapping < lanes_.size() ? overflowIn(value) : QString();
    }
    const double number = numberOf({value.lane, value.event, site.element});
    QStringList operands;
    for (qsizetype index = 0; !std::isfinite(number) && index < site.inputs.size(); ++index) {
        const FlowValue input = inputOf(value, index);
        if (input.event == noEvent)
            continue;
        if (std::isnan(numberOf(input)) || (std::isinf(numberOf(input)) && std::isinf(number)))
            return {};
        operands << textOf(input);
    }
    return operands.isEmpty()
               ? QString()
               : Tr::tr("An operation on %1 gives %2.").arg(operands.join(", "), formatDecoded(site.element, number));
}

LineFlow WarpFlow::lineOf(const FlowValue& result) {
    // A line in a loop reaches back through all its rounds.
    constexpr qsizetype mostEvents = 1 << 16;
    LineFlow line;
    QList<FlowValue> open{result};
    QSet<std::pair<int, int>> seen;
    for (qsizetype next = 0; next < open.size() && seen.size() < mostEvents; ++next) {
        const FlowValue value = next == 0 ? result : pastMoves(open[next]);
        if (value.event == noEvent || seen.contains({value.lane, value.event}))
            continue;
        seen << std::pair(value.lane, value.event);
        const ThreadFlow& flow = lane(value.lane);
        const std::optional<LineInput::Kind> kind = kindAsInput(value, result);
        const bool isShuffle = kind == LineInput::Kind::Unknown && flow.siteOf(value.event).kind == SiteKind::Shuffle;
        const FlowValue source = isShuffle ? sourceOfShuffle(value) : FlowValue();
        if (source.event != noEvent)
            open << source;
        else if (kind)
            line.inputs << weighed(*kind, value);
        if (kind != LineInput::Kind::Value && flow.siteOf(value.event).kind == SiteKind::Load)
            open << FlowValue{value.lane, flow.at(value.event).access, Element::U64};
        if (kind)
            continue;
        if (const QString oddity = oddityIn(value, result); !oddity.isEmpty())
            line.oddity = oddity;
        for (qsizetype index = 0; index < flow.at(value.event).inputs.size(); ++index)
            open << inputOf(value, index);
    }
    // Where an address has no good pointer in it, the bad one is the likeliest.
    const bool lacksPointer =
        lane(result.lane).siteOf(result.event).kind == SiteKind::Address &&
        std::ranges::none_of(line.inputs, [this](const auto& each) { return isPointer(each.value); });
    markFarLargest(line.inputs, result);
    const bool followsNan = !std::isfinite(numberOf(result));
    std::ranges::stable_sort(line.inputs, std::greater(), [&](const LineInput& input) {
        const SiteKind made = lane(input.value.lane).siteOf(input.value.event).kind;
        const bool mayBePointer = input.value.element == Element::I64 && made != SiteKind::Compute;
        return std::tuple(followsNan && input.isNotFinite, input.deviation, lacksPointer && mayBePointer,
                          input.isFarLargest, input.rank);
    });
    return line;
}

// The name of the shared or global variable whose address this is, or else an empty string.
QString WarpFlow::variableAt(const FlowValue& address) {
    FlowValue source = pastMoves(address);
    if (source.event != noEvent && lane(source.lane).siteOf(source.event).opcode == ptx::Opcode::Cvt)
        source = pastMoves(inputOf(source, 0));
    if (source.event == noEvent)
        return {};
    const ptx::FlowSite& site = lane(source.lane).siteOf(source.event);
    const bool takesAddress =
        site.kind == SiteKind::Address || site.opcode == ptx::Opcode::Mov || site.opcode == ptx::Opcode::Cvta;
    if (!takesAddress || site.inputs.size() != 1 || !site.inputs[0].startsWith("_Z"))
        return {};
    return demangledWhole(QString::fromUtf8(site.inputs[0])).section("::", -1);
}

QString WarpFlow::nameOfCell(const FlowValue& access) {
    constexpr qsizetype mostEvents = 64;
    constexpr quint64 furthest = quint64(1) << 40;
    constexpr quint64 sharedWindow = 1 << 24;
    bool isIndexed = false;
    const ThreadFlow& flow = lane(access.lane);
    const bool isAddress = flow.siteOf(access.event).kind == SiteKind::Address;
    const quint64 address = isAddress ? flow.at(access.event).bits : flow.addressOf(access.event);
    QList<FlowValue> open{{access.lane, isAddress ? access.event : flow.at(access.event).access, Element::U64}};
    for (qsizetype next = 0; next < open.size() && next < mostEvents; ++next) {
        const FlowValue value = open[next];
        if (value.event == noEvent)
            continue;
        QString variable = variableAt(value);
        const QString name = variable.isEmpty() && isPointer(value) ? value.name : variable;
        const quint64 start = flow.at(value.event).bits;
        // An address in shared memory is noted as its offset there.
        const auto distance = address & agent::sharedFlag
                                  ? qint64(address % sharedWindow) - qint64(start % sharedWindow)
                                  : qint64(address - start);
        if (!variable.isEmpty() && distance == 0 && !isIndexed)
            return variable;
        if (!name.isEmpty() && quint64(std::abs(distance)) < furthest) {
            const int size = sizeOf(access.element);
            return isAddress || distance % size != 0
                       ? Tr::tr("%1 %2 %3 bytes").arg(name, distance < 0 ? "-" : "+").arg(std::abs(distance))
                       : QString("%1[%2]").arg(name).arg(distance / size);
        }
        isIndexed |= flow.siteOf(value.event).opcode == ptx::Opcode::Add;
        for (qsizetype index = 0; index < flow.at(value.event).inputs.size(); ++index)
            open << inputOf(value, index);
    }
    return {};
}

QList<int> WarpFlow::storesTo(int index, quint64 address) {
    const ThreadFlow& flow = lane(index);
    QList<int> stores;
    for (int event = 0; event < flow.size(); ++event) {
        const ptx::FlowSite& site = flow.siteOf(event);
        if (site.kind == SiteKind::Store && address - flow.addressOf(event) < quint64(sizeOf(site.element)))
            stores << event;
    }
    return stores;
}

FlowValue WarpFlow::failureIn(int index, const Place& place, bool isAboutNumbers) {
    const ThreadFlow& flow = lane(index);
    const auto valueAt = [&](int event) { return FlowValue{index, event, flow.siteOf(event).element}; };
    const auto isOnLine = [&](int event) { return flow.placeOf(event).toString() == place.toString(); };
    if (lanes_[index].hasFailed && flow.size() > 0) {
        int last = flow.size() - 1;
        if (flow.siteOf(last).kind == SiteKind::Store)
            last = flow.at(last).access;
        // What has led to an assertion's call or a trap is the last decision.
        const bool isUnconditional = flow.siteOf(last).kind == SiteKind::Call && flow.siteOf(last).result.isEmpty();
        while (isUnconditional && last > 0 && flow.siteOf(last).kind != SiteKind::Branch)
            --last;
        // A check also objects to accesses that do not fault, and those may have come first.
        if (place.file.isEmpty() || isOnLine(last) || isOnLine(flow.size() - 1))
            return valueAt(last);
    }
    FlowValue best;
    std::pair<bool, double> worst;
    for (int event = 0; event < flow.size(); ++event) {
        const SiteKind kind = flow.siteOf(event).kind;
        if (kind != (isAboutNumbers ? SiteKind::Compute : SiteKind::Address) || !isOnLine(event))
            continue;
        FlowValue value = valueAt(event);
        const quint64 bits = flow.at(event).bits;
        if (isAboutNumbers && !std::isfinite(numberOf(value)) && !oddityIn(value, value).isEmpty())
            return value;
        if (isAboutNumbers || (bits & (agent::localFlag | agent::constantFlag)))
            continue;
        const bool isOutside = (bits & agent::sharedFlag) == 0 && !surroundings_.isInBuffer(bits);
        if (isOutside)
            return value;
        if (const std::pair weight(true, deviationOf(value)); weight > worst) {
            worst = weight;
            best = value;
        }
    }
    return best;
}

} // namespace warplight
