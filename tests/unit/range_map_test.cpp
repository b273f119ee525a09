#include "engine/agent/buffers/range_map.h"
#include "tests/unit/programs.h"

#include <QRandomGenerator>

namespace warplight::test {

// Against a plain array, with a value for each step of addresses. 0 stands for none.
class RangeMapTest : public QObject {
    Q_OBJECT

    static constexpr uint64_t step = 5 << 20;
    static constexpr int stepCount = 60;
    // The two stretches share the map's buckets.
    static constexpr std::array<uint64_t, 2> bases{uint64_t(1) << 44, uint64_t(3) << 44};

    using Run = std::array<uint64_t, 3>;

    static QList<Run> runsOf(const QList<int>& values, uint64_t base, int first, int end) {
        QList<Run> runs;
        for (int index = first; index < end; ++index) {
            const uint64_t start = base + uint64_t(index) * step;
            if (values[index] != 0 && index > first && values[index - 1] == values[index])
                runs.back()[1] = start + step;
            else if (values[index] != 0)
                runs.append({start, start + step, uint64_t(values[index])});
        }
        return runs;
    }

private slots:
    void agreesWithAnArray() {
        QRandomGenerator random(29);
        const auto map = std::make_unique<agent::RangeMap<int>>();
        std::array<QList<int>, 2> models{QList<int>(stepCount), QList<int>(stepCount)};
        for (int round = 1; round <= 5000; ++round) {
            const size_t stretch = random.bounded(2U);
            QList<int>& model = models[stretch];
            const auto addressOf = [base = bases[stretch]](int index) { return base + uint64_t(index) * step; };
            const int first = random.bounded(stepCount);
            const int end = std::min(stepCount, first + random.bounded(round % 9 == 0 ? stepCount : 4));
            const int value = random.bounded(4) == 0 ? 0 : round;
            std::fill(model.begin() + first, model.begin() + end, value);
            if (value == 0)
                map->erase(addressOf(first), addressOf(end));
            else
                map->assign(addressOf(first), addressOf(end), value);

            const int asked = random.bounded(stepCount);
            for (const uint64_t address : {addressOf(asked), addressOf(asked + 1) - 1}) {
                const int* found = map->at(address);
                QCOMPARE(found ? *found : 0, model[asked]);
            }
            const int askedEnd = random.bounded(asked, stepCount + 1);
            QList<Run> runs;
            map->forEachIn(addressOf(asked), addressOf(askedEnd), [&runs](uint64_t start, uint64_t last, int each) {
                runs.append({start, last, uint64_t(each)});
            });
            QCOMPARE(runs, runsOf(model, bases[stretch], asked, askedEnd));
        }
    }
};

const bool rangeMapAdded = addSuite<RangeMapTest>("range-map");

} // namespace warplight::test

#include "range_map_test.moc"
