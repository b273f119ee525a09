#include "engine/ptx/checks/check_writer.h"

#include "engine/machine/gpu_clients.h"
#include "engine/protocol/control_block.h"

#include <QDir>
#include <QRegularExpression>

namespace warplight::ptx {
namespace {

using Kind = Statement::Kind;

// Stands before a call until body() has decided whether to paste it.
const QByteArray pasteMark = "@%wl_pasted ";

QByteArray additionOf(const QByteArray& type, const QByteArray& to, qint64 number) {
    return number == 0 ? QByteArray() : "add." + type + ' ' + to + ", " + to + ", " + literal(number) + ";\n";
}

QByteArray backgroundNameOf(const Statement& instruction) {
    static const QHash<Opcode, QByteArray> names{{Opcode::AsyncCopy, "cp.async"},
                                                 {Opcode::BulkCopy, "cp.async.bulk"},
                                                 {Opcode::TensorCopy, "cp.async.bulk.tensor"},
                                                 {Opcode::AsyncStore, "st.async"},
                                                 {Opcode::Wgmma, "wgmma"}};
    return names.value(instruction.mnemonic().opcode);
}

// The tests of fast paths have no branch. The routines with which a kernel begins come once, and send one lane another
// way than the rest right before a barrier, which ptxas has to see.
bool isAlwaysPasted(const QByteArray& routine) {
    static const QByteArrayList ofStart{"warplight_poison", "warplight_lease_shadow", "warplight_clear_shadow"};
    return routine.startsWith("warplight_is_") || ofStart.contains(routine);
}

} // namespace

CheckWriter::CheckWriter(const Module& module, const Function& function, const DebugInfo& debugInfo,
                         const CheckPlan& plan, InsertedChecks& inserted)
    : module_(module), function_(function), debugInfo_(debugInfo), plan_(plan), inserted_(inserted),
      origins_(module, function) {
    SourcePoint source;
    for (qsizetype index = 0; index < function.body.size(); ++index) {
        const Statement& statement = at(index);
        if (statement.kind == Kind::Location)
            source = statement.source;
        sources_ << source;
        if (statement.kind == Kind::Instruction && !statement.isInserted)
            instructions_ << index;
        electsLane_ |= statement.is(Opcode::Elect);
        if (statement.kind == Kind::Directive && !statement.isInserted)
            readDeclaration(statement.text);
    }
    findCalls();
}

void CheckWriter::readDeclaration(const QByteArray& text) {
    static const QRegularExpression form(R"(^\.reg\s*\.(?:pred|[a-z]+(\d+)(x2)?)\s(.*))");
    const QRegularExpressionMatch match = form.match(QString::fromLatin1(text));
    const int bits = match.hasCaptured(1) ? match.captured(1).toInt() * (match.hasCaptured(2) ? 2 : 1) : 1;
    for (const QByteArray& name : registersIn(match.captured(3).toLatin1()))
        registerBits_[name] = bits;
}

int CheckWriter::bitsOf(const QByteArray& name) const {
    QByteArray family = name;
    while (!family.isEmpty() && std::isdigit(uchar(family.back())))
        family.chop(1);
    return registerBits_.value(name, registerBits_.value(family));
}

void CheckWriter::findCalls() {
    QList<qsizetype> opened;
    bool hasCall = false;
    for (qsizetype index = 0; index < function_.body.size(); ++index) {
        hasCall |= at(index).is(Opcode::Call) && !opened.isEmpty();
        if (at(index).kind == Kind::Open)
            opened << index;
        if (at(index).kind != Kind::Close || opened.isEmpty())
            continue;
        const qsizetype start = opened.takeLast();
        for (qsizetype inside = start; hasCall && inside < index; ++inside) {
            callStarts_[inside] = start;
            callEnds_[inside] = index;
        }
        hasCall = false;
    }
}

QString CheckWriter::pathOf(int file) const {
    return QDir::cleanPath(unescapedGpuPath(QString::fromUtf8(module_.files.value(file))));
}

Place CheckWriter::placeAt(qsizetype index) const {
    const SourcePoint& source = sourceAt(index);
    if (caller_ || source.line == 0)
        return caller_.value_or(Place{QString::fromUtf8(function_.name)});
    Place place{QString::fromUtf8(function_.name), pathOf(source.file), source.line};
    // A debug build inlines some of a library's functions too.
    const Entry* scope = isOptimised() ? nullptr : debugInfo_.functionAt(at(index).position);
    for (; scope && scope->parent >= 0 && plan_.isLibraryFile(place.file); scope = &debugInfo_.at(scope->parent)) {
        if (scope->tag == Tag::Inlined) {
            place.file = pathOf(int(scope->number(Attribute::CallFile)));
            place.line = int(scope->number(Attribute::CallLine));
        }
    }
    return place;
}

int CheckWriter::numberOf(CheckSite site, qsizetype index) {
    const SourcePoint& source = sourceAt(index);
    site.place = placeAt(index);
    if (!wants(site.check) || (plan_.isIgnored && plan_.isIgnored(site.place)))
        return 0;
    QList<int>& numbers = sitesByLine_[{source.file, source.line}];
    for (const int number : std::as_const(numbers))
        if (inserted_.sites.at(number) == site)
            return number;
    numbers << int(inserted_.sites.size());
    inserted_.sites << site;
    return numbers.last();
}

int CheckWriter::numberOf(agent::CheckBit check, const Access& access, const Extent* extent, qsizetype index) {
    CheckSite site{check, {}, access.touch, access.size, access.elementSize, access.alignment};
    if (extent) {
        site.variable = extent->symbol;
        site.isDynamic = extent->size == 0;
        site.isOfModule = extent->isOfModule();
    }
    if (check == agent::RaceCheck)
        site.background = backgroundNameOf(at(index));
    return numberOf(site, index);
}

int CheckWriter::initSiteOf(const Access& access, qsizetype index) {
    const bool reads = access.touch == agent::Touch::Read || access.readsFirst;
    if (!reads || access.kind != Access::Kind::Scalar)
        return 0;
    return numberOf(agent::InitCheck, access, origins_.of(access.base), index);
}

void CheckWriter::noteSharedAccess(bool canRace, agent::Touch touch, agent::Completion completion) {
    using agent::Completion;
    inserted_.needs.usesBlockShadows = 1;
    inserted_.watchesShared |= canRace;
    addTraits(agent::TracksWriters);
    if (canRace && touch == agent::Touch::Read)
        addTraits(agent::TracksReaders);
    if (completion > Completion::Strong && completion != Completion::Mbarrier)
        addTraits(agent::HasGroups);
}

void CheckWriter::noteGlobalAccess(int size) {
    inserted_.smallestAccess = std::min(inserted_.smallestAccess, size);
    inserted_.largestAccess = std::max(inserted_.largestAccess, size);
}

QByteArray CheckWriter::newLabel() {
    ++names_;
    return "$wl_check" + literal(names_);
}

QByteArray CheckWriter::newRegister(int bits) {
    ++names_;
    QByteArray name = "%wl_kept" + literal(names_);
    declarations_ += ".reg .b" + literal(bits) + ' ' + name + ";\n";
    return name;
}

const ValueUses& CheckWriter::valueUses() const {
    if (!valueUses_)
        valueUses_.emplace(function_, origins_, plan_.calls);
    return valueUses_.value();
}

QByteArray CheckWriter::originRegisterOf(qsizetype index, int site, unsigned routes) {
    if (site >= 1 << agent::originSiteBits || valueUses().isSureToBeUsed(index, routes))
        return {};
    if (!originRegisters_.contains(index)) {
        originRegisters_[index] = newRegister(64);
        addBefore(index, "mov.b64 " + originRegisters_[index] + ", 0;\n");
    }
    return originRegisters_[index];
}

QByteArray CheckWriter::wideAddressOf(const Access& access, const QByteArray& into) const {
    return "mov.u64 " + into + ", " + access.base + ";\n" + additionOf("s64", into, access.offset) +
           stepToOwnLine(access, into);
}

QByteArray CheckWriter::windowOffsetOf(const QByteArray& variable, const QByteArray& into) {
    return "mov.u64 %wl_wide, " + variable + ";\ncvt.u32.u64 " + into + ", %wl_wide;\n";
}

QByteArray CheckWriter::windowOffsetOf(const Access& access, Space window, const QByteArray& into) const {
    static const QHash<Space, QByteArray> names{
        {Space::Shared, "shared"}, {Space::Cluster, "shared::cluster"}, {Space::Local, "local"}};
    const bool isVariable = origins_.isVariable(access.base);
    if (access.space == Space::Generic && !isVariable)
        return wideAddressOf(access, "%wl_wide") + "cvta.to." + names[window] +
               ".u64 %wl_wide, %wl_wide;\ncvt.u32.u64 " + into + ", %wl_wide;\n";
    // The register may have either width.
    QByteArray code =
        isVariable ? windowOffsetOf(access.base, into) : "cvt.u32.u32 " + into + ", " + access.base + ";\n";
    if (!access.stride.isEmpty())
        code += "cvt.u64.u32 %wl_wide, " + into + ";\n" + stepToOwnLine(access, "%wl_wide") + "cvt.u32.u64 " + into +
                ", %wl_wide;\n";
    return code + additionOf("s32", into, access.offset);
}

QByteArray CheckWriter::run(const QByteArray& routine, const QByteArrayList& arguments, const QByteArray& result,
                            bool isRare) const {
    const QByteArray call = routineCall(routine, arguments, result);
    return isOptimised() && !isRare ? pasteMark + call : call;
}

// The predicate's name tells this brkpt from a program's own, as in trap_routine.cpp. A warp halts after its brkpt, so
// an instruction follows that keeps it in the same line.
QByteArray CheckWriter::obeyVerdict(const QByteArray& skip) {
    QByteArray stop;
    if (plan_.mayStop)
        stop = "and.b32 %wl_word, %wl_verdict, " + literal(agent::StopsHere) +
               ";\n{\n.reg .pred %wl_resumed;\nsetp.ne.u32 %wl_resumed, %wl_word, 0;\n@%wl_resumed brkpt;\n}\n";
    if (stop.isEmpty() && skip.isEmpty())
        return {};
    const QByteArray passes = newLabel();
    QByteArray code;
    if (!stop.isEmpty())
        code = "setp.eq.u32 %wl_holds, %wl_verdict, 0;\n@%wl_holds bra " + passes + ";\n" + stop;
    code += "setp.lt.u32 %wl_holds, %wl_verdict, " + literal(agent::SkipsAccess) + ";\n";
    if (!skip.isEmpty())
        code += "@%wl_holds bra " + passes + ";\n" + skip;
    return code + passes + ":\n";
}

QByteArray CheckWriter::guarded(qsizetype index, const QByteArray& code) {
    const QByteArray guard = at(index).guard().toByteArray();
    if (guard.isEmpty() || code.isEmpty())
        return code;
    const QByteArray label = newLabel();
    QByteArray whole = oppositeOf(guard) + " bra " + label + ";\n" + code + label + ":\n";
    if (!electsLane_)
        return whole;
    const QByteArray lanes = newRegister(32);
    return activeLanesInto(lanes) + whole + "bar.warp.sync " + lanes + ";\n";
}

bool CheckWriter::mentions(const QByteArray& name) const {
    const auto hasIt = [&name](const QByteArray& code) { return code.contains(name); };
    return std::ranges::any_of(before_, hasIt) || std::ranges::any_of(after_, hasIt) ||
           std::ranges::any_of(accessChecks_, [&](const auto& check) { return hasIt(check.first); });
}

// The fallback of a fast path runs only around a finding, so it need not be quick.
void CheckWriter::append(QList<Statement>& body, qsizetype index, Form form) const {
    const Statement& statement = at(index);
    const auto [check, ending] =
        form == Form::Unchecked ? std::pair<QByteArray, QByteArray>() : accessChecks_.value(index);
    const auto appendCode = [&](QByteArray code) {
        if (!code.isEmpty())
            appendInserted(body, form == Form::Fallback ? code.replace(pasteMark, "") : code, statement.position);
    };
    appendCode(before_.value(index) + check);
    // The checks need registers in every warp, so a copy keeps them shared out evenly.
    if (!statement.is(Opcode::Setmaxnreg))
        body << statement;
    appendCode(ending + after_.value(index));
}

QList<Statement> CheckWriter::body() const {
    constexpr qsizetype mostPasted = 150;
    const QList<Statement> calling = withCalls();
    const auto isMarked = [](const Statement& statement) { return statement.text.startsWith(pasteMark); };
    const auto isOptional = [&](const Statement& statement) {
        return isMarked(statement) && !isAlwaysPasted(calleeOf(statement));
    };
    const bool pastesAll = !plan_.isCompact && std::ranges::count_if(calling, isOptional) <= mostPasted;
    RoutinePaster paster;
    QList<Statement> pasted;
    for (const Statement& statement : calling) {
        if (isMarked(statement) && (pastesAll || !isOptional(statement))) {
            paster.paste(statement, pasted);
            continue;
        }
        pasted << statement;
        if (isMarked(statement))
            pasted.last().text.remove(0, pasteMark.size());
    }
    QList<Statement> body;
    appendInserted(body,
                   ".reg .b64 %wl_shadow, %wl_wide, %wl_origin, %wl_address, %wl_variable_start;\n"
                   ".reg .b32 %wl_verdict, %wl_word, %wl_offset, %wl_size, %wl_start, %wl_length, %wl_value;\n"
                   ".reg .pred %wl_holds, %wl_bad_line;\n" +
                       declarations_ + paster.declarations(),
                   at(0).position);
    return body + pasted;
}

QList<Statement> CheckWriter::withCalls() const {
    QList<Statement> body;
    bool hasEntered = false;
    for (qsizetype index = 0; index < function_.body.size(); ++index) {
        const Statement& statement = at(index);
        if (!hasEntered &&
            (statement.kind == Kind::Instruction || statement.kind == Kind::Open || endsBasicBlock(statement))) {
            appendInserted(body, entry_, statement.position);
            hasEntered = true;
        }
        if (!fastPaths_.contains(index)) {
            append(body, index, Form::Usual);
            continue;
        }
        const auto [last, test] = fastPaths_[index];
        const QByteArray label = "$wl_group" + literal(index);
        appendInserted(body, test + "@!%wl_holds bra " + label + "_checked;\n", statement.position);
        // Each form has a scope of its own, since other checks have labels in both.
        for (const Form form : {Form::Unchecked, Form::Fallback}) {
            body << Statement{Kind::Open};
            if (sourceAt(index).file != 0)
                body << Statement{Kind::Location, {}, 0, 0, sourceAt(index)};
            for (qsizetype inside = index; inside <= last; ++inside)
                append(body, inside, form);
            body << Statement{Kind::Close};
            appendInserted(
                body, form == Form::Fallback ? label + "_done:\n" : "bra " + label + "_done;\n" + label + "_checked:\n",
                at(last).position);
        }
        index = last;
    }
    return body;
}

QByteArray digestOf(const CheckWriter& writer, const Access& access) {
    QByteArray code = "mov.u32 %wl_value, 0;\n";
    for (const QByteArray& value : access.values) {
        const int bits = registersIn(value).isEmpty() ? access.elementSize * CHAR_BIT : writer.bitsOf(value);
        if (bits == 64)
            code += "{\n.reg .b64 %wl_both;\nmov.b64 %wl_both, " + value +
                    ";\nmov.b64 {%wl_word, %wl_start}, %wl_both;\n}\nmad.lo.u32 %wl_word, %wl_start, 37, %wl_word;\n";
        else if (bits == 32 || registersIn(value).isEmpty())
            code += "mov.b32 %wl_word, " + value + ";\n";
        else if (bits == 16)
            code += "mov.b32 %wl_word, {" + value + ", " + value + "};\n";
        else
            continue;
        if (access.elementSize < wordSize)
            code += "and.b32 %wl_word, %wl_word, " + literal((1 << access.elementSize * CHAR_BIT) - 1) + ";\n";
        code += "mad.lo.u32 %wl_value, %wl_value, 31, %wl_word;\n";
    }
    return code;
}

QByteArray activeLanesInto(const QByteArray& name) {
    return QByteArray(WARPLIGHT_TAKE_ACTIVE_LANES("@", "%")).replace('@', name);
}

QByteArrayList shuffleOperandsOf(const Statement& shuffle) {
    static const QByteArrayList modes{"up", "down", "bfly", "idx"};
    const auto mode =
        std::ranges::find_if(modes, [&](const auto& each) { return shuffle.mnemonic().hasModifier(each); });
    const QByteArrayList operands = operandsOf(shuffle);
    return {operands.last(), literal(mode - modes.begin()), operands.value(2), operands.value(3)};
}

bool isThreadLocal(const Statement& statement) {
    const Mnemonic& mnemonic = statement.mnemonic();
    const bool mayPoll = statement.is(Opcode::Ld) && mnemonic.has(IsCoherent);
    return statement.kind == Kind::Instruction && !statement.isInserted && !endsBasicBlock(statement) &&
           !statement.is(Opcode::Call) && !mnemonic.has(IsCollective | OrdersMemory) && !mayPoll &&
           !mnemonic.hasModifier("volatile");
}

} // namespace warplight::ptx
