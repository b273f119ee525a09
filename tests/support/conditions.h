#pragma once

#include <QRandomGenerator>
#include <QStringList>

namespace warplight::test {

// At DRAW in classes.cu, each holds in thread 5 of block 1 only.
inline const QStringList classConditions{"edge == paint::Edge::Mirror", "row[threadIdx.x] == 11 && depth != Shallow",
                                         "table[blockIdx.x][threadIdx.x] + pointer->width == framed.width + 11"};

// Seeded conditions over the variables of probe_body.h. None has undefined behaviour under -fwrapv.
class ConditionSource {
public:
    QString next() {
        switch (random_.bounded(8)) {
        case 0:
            return comparison() + " && " + comparison();
        case 1:
            return comparison() + " || !" + pick({"odd", "(i % 5)", "in[i]"});
        case 2:
            return pick({"isnan(f)", "isfinite(f / (i - 3))", "isinf(d / (i - 33))", "abs(s) < 9",
                         "min(i, 7) == max(k, 7)", "min(f, 2.0f) == 2", "max(f, -3.0f) == -3", "fminf(1.0f, f) == 1",
                         "fmaxf(f, in[i]) > -2"});
        default:
            return comparison();
        }
    }

private:
    QString pick(const QStringList& choices) { return choices[random_.bounded(choices.size())]; }
    QString comparison() { return number() + pick({" < ", " <= ", " > ", " >= ", " != ", " == "}) + number(); }

    QString integer(int depth) {
        if (depth == 0 || random_.bounded(3) == 0)
            return pick({"i", "s", "u", "wide", "huge", "narrow", "byte", "odd", "k", "n", "pair[k]", "threadIdx.x",
                         "blockIdx.x", "gridDim.x", "7", "20u", "0x80000000", "3000000000"});
        const QString inner = integer(depth - 1);
        switch (random_.bounded(5)) {
        case 0:
            return '(' + inner + pick({" / 3", " % 5", " >> 2", " << 3", " % 7u"}) + ')';
        case 1:
            return '(' + pick({"-", "~", "(unsigned)", "(long)", "(int)"}) + inner + ')';
        case 2:
            return "(odd ? " + inner + " : " + integer(depth - 1) + ')';
        default:
            return '(' + inner + pick({" + ", " - ", " * ", " & ", " | ", " ^ "}) + integer(depth - 1) + ')';
        }
    }

    QString number() {
        if (random_.bounded(3) > 0)
            return integer(2);
        return '(' + pick({"f", "d", "in[i]", "*(in + k)", "1.5f", "1e1", "(float)wide"}) +
               pick({" + ", " * ", " - "}) + integer(0) + ')';
    }

    QRandomGenerator random_{4};
};

} // namespace warplight::test
