#pragma once

#include "engine/api/buffer.h"
#include "engine/protocol/control_block.h"
#include "engine/ptx/debug_info/debug_info.h"

namespace warplight::ptx {

// The types that C computes in, in the order of its conversions.
enum class Scalar { S32, U32, S64, U64, F32, F64 };

struct Value {
    Scalar scalar = Scalar::S32;
    QByteArray name;
    const Entry* pointee = nullptr;
};

// Writes PTX for C's operations on scalars, into registers of its own.
class Emitter {
public:
    // `prefix` keeps its labels apart from those of other insertions.
    explicit Emitter(QByteArray prefix) : prefix_(std::move(prefix)) {}

    // All that was written, as one scope. It ends at the label `done`, where the lanes in `together` meet again.
    QByteArray block(const QByteArray& done, const Value& together, const QByteArrayList& preserved = {}) const;
    // The same for code without branches.
    QByteArray scope() const { return "{\n" + declarations_ + instructions_ + "}\n"; }
    void add(const QByteArray& line) { instructions_ += line + '\n'; }
    QByteArray newRegister(const QByteArray& type);
    QByteArray newLabel() { return "$" + prefix_ + '_' + QByteArray::number(++count_); }

    // "OPERATION.TYPE result, OPERANDS;"
    Value instruction(const QByteArray& operation, Scalar scalar, const QByteArrayList& operands,
                      const QByteArray& type = {});
    Value convert(const Value& value, Scalar to);
    // The float that the bits of a half, a bf16 or an fp8 stand for.
    Value widen(const Value& bits, Element format);
    Value literal(const QString& text);
    // Any binary operator of C but && and ||.
    Value binary(const QString& symbol, const Value& left, const Value& right);
    // A predicate register that holds "value != 0".
    QByteArray test(const Value& value);
    void leaveUnless(const Value& holds, const QByteArray& label) { add("@!" + test(holds) + " bra " + label + ';'); }
    // The same for an instruction's guard, such as "@!%p1". An empty one always holds.
    void leaveUnlessGuardHolds(QByteArrayView guard, const QByteArray& label);
    // Reads a field of the control block.
    Value control(Scalar scalar, size_t offset);

private:
    QByteArray compare(const QByteArray& relation, const Value& left, const QByteArray& right);

    QByteArray prefix_;
    QByteArray declarations_;
    QByteArray instructions_;
    int count_ = 0;
};

// The operand for a field of the copy's control block.
QByteArray controlField(size_t offset);
int sizeOf(Scalar scalar);
Element elementOf(Scalar scalar);
QByteArray nameOf(Scalar scalar);
QByteArray bitsOf(Scalar scalar);
inline bool isFloat(Scalar scalar) {
    return scalar >= Scalar::F32;
}

} // namespace warplight::ptx
