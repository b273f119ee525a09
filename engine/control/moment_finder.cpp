#include "engine/control/moment_finder.h"

namespace warplight {
namespace {

// Half and bf16 are shown with fewer digits than they are recorded with.
enum Distance { Equal = 0, Close = 1, Far = 1000 };

// A local as the debugger has printed it.
struct ShownNumber {
    QString name;
    double real = 0;
    std::optional<quint64> whole;
};

QList<ShownNumber> shownNumbersOf(const QList<Variable>& locals) {
    QList<ShownNumber> numbers;
    for (const Variable& local : locals) {
        const QString word = local.value.section(' ', 0, 0).replace("true", "1").replace("false", "0");
        bool isWhole = false;
        bool isReal = false;
        const quint64 whole =
            word.startsWith('-') ? quint64(word.toLongLong(&isWhole, 0)) : word.toULongLong(&isWhole, 0);
        const double real = word.contains("nan") ? NAN : word.toDouble(&isReal);
        if (local.error.isEmpty() && (isWhole || isReal || std::isnan(real)))
            numbers << ShownNumber{local.name, real, isWhole ? std::optional(whole) : std::nullopt};
    }
    return numbers;
}

Distance distanceOf(const ShownNumber& shown, const std::optional<PastIndex::Value>& recorded) {
    constexpr double roundingOfBf16 = 1.0 / 128;
    if (!recorded)
        return Equal;
    const Element element = recorded->form.element;
    if (element != Element::Float && element != Element::Double)
        return !shown.whole || significantBits(element, *shown.whole) == recorded->bits ? Equal : Far;
    const double real = element == Element::Float ? double(float(shown.real)) : shown.real;
    if (real == recorded->number() || (std::isnan(real) && std::isnan(recorded->number())))
        return Equal;
    return std::abs(real - recorded->number()) <= std::abs(real) * roundingOfBf16 ? Close : Far;
}

bool isSameLine(const Place& one, const Place& other) {
    return one.line == other.line && one.file.section('/', -1) == other.file.section('/', -1);
}

struct Fit {
    qint64 distance = 0;
    QStringList differing;
};

// In the middle of a statement, a variable has its value from before it or from after it.
void compareCall(const PastIndex& index, qint64 statement, const QList<ShownNumber>& numbers, bool isUnderWay,
                 Fit& fit) {
    const qint64 after = isUnderWay ? index.nextOf(statement) : PastIndex::none;
    for (const ShownNumber& number : numbers) {
        const Distance fromOld = distanceOf(number, index.valueAt(statement, number.name));
        Distance distance = fromOld;
        if (distance != Equal && after != PastIndex::none && index.valueAt(after, number.name))
            distance = std::min(distance, distanceOf(number, index.valueAt(after, number.name)));
        fit.distance += distance;
        // The old value fits better, or each round of a loop would fit as well as the one before it.
        if (distance == Equal && fromOld != Equal)
            fit.distance += Close;
        if (distance == Far)
            fit.differing << number.name;
    }
}

} // namespace

MomentMatch findMoment(const PastIndex& index, const Moment& moment) {
    QList<QList<ShownNumber>> numbers;
    for (const Moment::Call& call : moment.calls)
        numbers << shownNumbersOf(call.locals);
    MomentMatch match;
    qint64 best = std::numeric_limits<qint64>::max();
    for (qint64 statement = index.first(); statement < index.end() && !moment.calls.isEmpty(); ++statement) {
        if (!isSameLine(index.siteOf(statement).place, moment.calls[0].place) ||
            index.startOfLine(statement) != statement)
            continue;
        Fit fit;
        qint64 inCall = statement;
        for (qsizetype depth = 0; depth < numbers.size() && inCall != PastIndex::none; ++depth) {
            if (isSameLine(index.siteOf(inCall).place, moment.calls[depth].place))
                compareCall(index, inCall, numbers[depth], depth > 0 || !moment.isAtStartOfLine, fit);
            else
                fit.distance += Far;
            inCall = index.callerOf(inCall);
        }
        if (fit.distance < best)
            match = {statement, 0, fit.differing};
        best = std::min(best, fit.distance);
        match.equals += qint64(fit.distance == best);
    }
    return match;
}

qint64 currentStatement(const PastIndex& index, qint64 begun, const Moment& moment) {
    const Place line = moment.calls.value(0).place;
    if (moment.isAtStartOfLine && index.has(begun) && isSameLine(index.siteOf(begun).place, line))
        return begun;
    for (qint64 statement = begun - 1; index.has(statement); statement = index.callerOf(statement))
        if (isSameLine(index.siteOf(statement).place, line))
            return statement;
    return index.has(begun) ? begun : begun - 1;
}

} // namespace warplight
