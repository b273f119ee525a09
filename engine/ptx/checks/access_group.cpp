// Most addresses in global memory come from a pointer among the kernel's arguments, and the agent puts the bounds of
// that pointer's allocation into constant memory. An address within them is good, whichever pointer it really comes
// from. Only the others are looked up in the map of memory.
#include "engine/ptx/checks/access_group.h"

namespace warplight::ptx {
namespace {

// Each of these tests sets a bit in the register if an access may be bad.
QByteArray testWith(const CheckWriter& out, const Span& span, const QByteArray& routine,
                    const QByteArrayList& arguments, const QByteArray& into) {
    return out.run(routine, arguments) + span.guard + " or.b32 " + into + ", " + into + ", %wl_verdict;\n";
}

QByteArray testAgainstModuleVariable(const CheckWriter& out, const Span& span) {
    return "mov.u64 %wl_wide, " + span.base + ";\nadd.s64 %wl_wide, %wl_wide, " + literal(span.first()) +
           ";\nmov.u64 %wl_first, " + span.extent->symbol + ";\n" +
           testWith(out, span, "is_outside",
                    {"%wl_wide", literal(span.size), literal(span.width()), "%wl_first", span.extent->length()},
                    "%wl_bad");
}

QByteArray testAgainstVariable(const CheckWriter& out, const Span& span) {
    if (span.extent->isOfModule())
        return testAgainstModuleVariable(out, span);
    Access first;
    first.space = Space::Shared; // Any window has the same offsets.
    first.base = span.base;
    first.offset = span.first();
    return out.windowOffsetOf(first, first.space, "%wl_word") +
           CheckWriter::windowOffsetOf(span.extent->symbol, "%wl_verdict") +
           testWith(out, span, "is_bad_span",
                    {"%wl_word", literal(span.size), literal(span.width()), "%wl_verdict", span.extent->length()},
                    "%wl_bad");
}

QByteArray testAgainstBounds(const CheckWriter& out, const Span& span) {
    const QByteArray bounds = agent::boundsSymbol + ('+' + literal(span.bounds.value() * sizeof(agent::Bounds)));
    return "ld.const.v2.u64 {%wl_first, %wl_extent}, [" + bounds + "];\nadd.s64 %wl_wide, " + span.base + ", " +
           literal(span.first()) + ";\n" +
           testWith(out, span, "is_outside",
                    {"%wl_wide", literal(span.size), literal(span.width()), "%wl_first", "%wl_extent"}, "%wl_outside");
}

QByteArray testAgainstMap(const CheckWriter& out, const Span& span) {
    QByteArray code;
    for (const qint64 offset : span.offsets)
        code += "add.s64 %wl_wide, " + span.base + ", " + literal(offset) + ";\n" +
                testWith(out, span, "is_bad_global", {"%wl_wide", literal(span.size)}, "%wl_bad");
    return code;
}

} // namespace

QByteArray testOf(const AccessGroup& group, CheckWriter& writer) {
    QByteArray code = "{\n.reg .b32 %wl_bad, %wl_outside;\n.reg .b64 %wl_first, %wl_extent;\n"
                      "mov.u32 %wl_bad, 0;\nmov.u32 %wl_outside, 0;\n";
    // The steps work on registers of their own, since those of an `if` that is not entered must stay as they are.
    for (const qsizetype step : group.steps) {
        const QByteArray result = resultsOf(writer.at(step)).first();
        const int bits = writer.bitsOf(result);
        code += (bits == 1 ? ".reg .pred" : ".reg .b" + literal(bits)) + ' ' + result + ";\n";
        writer.at(step).printTo(code);
    }
    QByteArray secondLook;
    for (const Span& span : group.spans) {
        code += span.extent   ? testAgainstVariable(writer, span)
                : span.bounds ? testAgainstBounds(writer, span)
                              : testAgainstMap(writer, span);
        if (span.bounds && mapSuffices(writer))
            secondLook += testAgainstMap(writer, span);
    }
    if (secondLook.isEmpty()) {
        code += "or.b32 %wl_bad, %wl_bad, %wl_outside;\n";
    } else {
        const QByteArray inside = writer.newLabel();
        code += "setp.eq.u32 %wl_holds, %wl_outside, 0;\n@%wl_holds bra " + inside + ";\n";
        code += secondLook + inside + ":\n";
    }
    return code + "setp.eq.u32 %wl_holds, %wl_bad, 0;\n}\n";
}

} // namespace warplight::ptx
