#pragma once

#include "engine/ptx/ir/module.h"

#include <QBitArray>
#include <span>

namespace warplight::ptx {

// The registers that a function declares outside any block and uses, numbered from 0.
class Registers {
public:
    struct Use {
        int number = 0;
        bool isRead = false; // Also by a write that may leave the older value.
        bool isWritten = false;
    };

    explicit Registers(const Function& function);

    // Whether each of its declarations has been understood. If not, nothing else may be asked.
    bool areKnown() const { return areKnown_; }
    int count() const { return int(names_.size()); }
    const QByteArray& nameOf(int number) const { return names_.at(number); }
    // Such as "b32" or "pred".
    const QByteArray& typeOf(int number) const { return types_.at(number); }
    // Of the statement with this index in the body.
    std::span<const Use> usesAt(qsizetype index) const {
        return std::span(uses_).subspan(firstUses_.at(index), firstUses_.at(index + 1) - firstUses_.at(index));
    }

private:
    // "%r<9>" declares nine.
    struct Declaration {
        QByteArray stem;
        int count = 0; // 0 for a single register.

        bool declares(QByteArrayView name) const;
    };

    void declare(const QByteArray& directive);
    void declareInBlock(const QByteArray& directive);
    void readUses(const Statement& instruction);
    // -1 for a special register, and for one that a block declares.
    int numberOf(QByteArrayView name);

    QByteArrayList names_;
    QByteArrayList types_;
    QList<Use> uses_;
    QList<size_t> firstUses_;
    bool areKnown_ = true;
    // While the function is being read.
    QHash<QByteArray, QByteArray> typesByName_;
    QHash<QByteArray, QByteArray> typesByStem_;
    QHash<QByteArrayView, int> numbers_;
    QList<QList<Declaration>> openBlocks_;
};

// For each of these statements, a bit for each register that is *live* before it: one whose value may still be read.
// The index after the last statement is allowed too.
QList<QBitArray> liveRegistersBefore(const QList<qsizetype>& statements, const Function& function,
                                     const Registers& registers);

} // namespace warplight::ptx
