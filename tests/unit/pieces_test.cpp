#include "engine/copies/debug_images.h"
#include "engine/gdb/frames.h"
#include "engine/ptx/checks/check_pass.h"
#include "engine/ptx/ir/instruction.h"
#include "tests/unit/programs.h"

#include <QRandomGenerator>

namespace warplight::test {
namespace {

// Loops, branches, guarded writes, and blocks that hide a register. Its results are its stores to global memory.
class RandomKernel {
public:
    explicit RandomKernel(quint32 seed) : random_(seed) {}

    QByteArray text() {
        constexpr int statements = 4000;
        QByteArray body;
        for (int number = 0; number < registers; ++number)
            body += "mov.u32 %r" + QByteArray::number(number) + ", " + QByteArray::number(number) + ";\n";
        body += "setp.lt.u32 %p, %r0, %r1;\n" + sequence(statements, 0);
        return ".version 8.0\n.target sm_90\n.address_size 64\n.visible .entry k() {\n.reg .b32 %r<" +
               QByteArray::number(registers) + ">, %count<4>;\n.reg .pred %p, %again;\n" + body + "ret;\n}\n";
    }

private:
    static constexpr int registers = 400;
    static constexpr int deepest = 3;

    QByteArray anyRegister() { return "%r" + QByteArray::number(random_.bounded(registers)); }

    QByteArray statement() {
        const QByteArrayList forms{"add.u32 A, B, C;",      "add.u32 A, B, 7;",
                                   "@%p add.u32 A, B, C;",  "setp.lt.u32 %p, B, C;",
                                   "st.global.u32 [0], B;", "{\n.reg .b32 A;\nmov.u32 A, 5;\nst.global.u32 [0], A;\n}"};
        QByteArray form = forms[random_.bounded(forms.size())];
        for (const char name : {'A', 'B', 'C'})
            form.replace(name, anyRegister());
        return form + '\n';
    }

    QByteArray branchOrLoop(int length, int depth) {
        ++labels_;
        const QByteArray label = "$label" + QByteArray::number(labels_);
        const QByteArray count = "%count" + QByteArray::number(depth);
        const QByteArray inner = sequence(length, depth + 1);
        if (random_.bounded(2) == 0)
            return "@%p bra " + label + ";\n" + inner + label + ":\n";
        return "mov.u32 " + count + ", 0;\n" + label + ":\n" + inner + "add.u32 " + count + ", " + count +
               ", 1;\nsetp.lt.u32 %again, " + count + ", 2;\n@%again bra " + label + ";\n";
    }

    QByteArray sequence(int length, int depth) {
        constexpr int statementsForEachNest = 60;
        QByteArray code;
        while (length > 0) {
            const bool nests = depth < deepest && random_.bounded(statementsForEachNest) == 0;
            const int taken = nests ? 1 + random_.bounded(length) : 1;
            code += nests ? branchOrLoop(taken, depth) : statement();
            length -= taken;
        }
        return code;
    }

    QRandomGenerator random_;
    int labels_ = 0;
};

// Runs one thread of such a kernel, and of its pieces.
class Interpreter {
public:
    explicit Interpreter(const ptx::Module& module) : module_(module) {}

    QList<quint32> storesOf(const QByteArray& name) {
        const QList<ptx::Statement>& body = std::ranges::find(module_.functions, name, &ptx::Function::name)->body;
        QList<Values> scopes(1);
        for (qsizetype index = 0; index < body.size() && !body[index].is(ptx::Opcode::Ret); ++index) {
            const ptx::Statement& statement = body[index];
            if (statement.kind == ptx::Statement::Kind::Open)
                scopes << Values{{ptx::registersIn(body[index + 1].text).last(), 0}};
            if (statement.kind == ptx::Statement::Kind::Close)
                scopes.removeLast();
            const QByteArray guard = statement.guard().toByteArray();
            const bool runs = guard.isEmpty() || scopes.first().value(guard.mid(1)) != 0;
            if (statement.kind != ptx::Statement::Kind::Instruction || !runs)
                continue;
            if (statement.is(ptx::Opcode::Bra))
                index = std::ranges::find(body, statement.operands(), &ptx::Statement::text) - body.begin();
            else
                run(statement, scopes.last());
        }
        return stores_;
    }

private:
    using Values = QHash<QByteArray, quint32>;

    void run(const ptx::Statement& instruction, Values& registers) {
        using ptx::Opcode;
        constexpr quint32 unwritten = 0xdead;
        const QByteArrayList operands = ptx::operandsOf(instruction);
        const auto input = [&](qsizetype place) {
            return operands[place].startsWith('%') ? registers.value(operands[place], unwritten)
                                                   : operands[place].toUInt();
        };
        if (instruction.is(Opcode::Call))
            storesOf(operands[0]);
        else if (instruction.is(Opcode::St, ptx::Space::Global))
            stores_ << input(1);
        else if (instruction.is(Opcode::St))
            slots_[operands[0]] = input(1);
        else if (instruction.is(Opcode::Ld))
            registers[operands[0]] = slots_.value(operands[1], unwritten);
        else if (instruction.is(Opcode::Add))
            registers[operands[0]] = input(1) + input(2);
        else if (instruction.is(Opcode::Setp))
            registers[operands[0]] = instruction.opcode().contains(".lt") ? input(1) < input(2) : input(1) != input(2);
        else if (instruction.is(Opcode::Selp))
            registers[operands[0]] = input(3) != 0 ? input(1) : input(2);
        else
            registers[operands[0]] = input(1);
    }

    const ptx::Module& module_;
    Values slots_;
    QList<quint32> stores_;
};

} // namespace

// A copy computes what its original does, although checks and calls come between its instructions.
class PiecesTest : public QObject {
    Q_OBJECT

    static ptx::Program kernelWith(const QByteArray& body) {
        return programOfText(".version 8.0\n.target sm_90\n.address_size 64\n.visible .entry k(.param .u64 given) {\n"
                             ".reg .b64 %at;\n.reg .b32 %r;\n.reg .f32 %a, %b, %c, %product, %sum;\n"
                             "ld.param.u64 %at, [given];\n" +
                                 body + "ret;\n}\n",
                             {}, 90, true);
    }

    static ptx::Module outlined(const ptx::Program& program) {
        const ptx::Survey survey(program);
        ptx::KernelCopy copy(survey, "k");
        ptx::outlineOptimisedFunctions(copy);
        return copy.program.units.first();
    }

    static QByteArray checked(const QByteArray& body) {
        const ptx::Survey survey(kernelWith(body));
        ptx::KernelCopy copy(survey, "k");
        ptx::addChecks(copy, {.checks = agent::MemoryCheck, .isLibraryFile = isSystemFile, .isCompact = true});
        return copy.program.units.first().print();
    }

private slots:
    void computesTheSameInPieces() {
        constexpr quint32 seeds = 25;
        for (quint32 seed = 1; seed <= seeds; ++seed) {
            const ptx::Program program = programOfText(RandomKernel(seed).text(), {}, 90, true);
            const ptx::Module pieces = outlined(program);
            QCOMPARE_GT(pieces.functions.size(), 3);
            QCOMPARE(Interpreter(pieces).storesOf("k"), Interpreter(program.units.first()).storesOf("k"));
        }
    }

    void cutsNoPairApart_data() {
        QTest::addColumn<QByteArray>("first");
        QTest::addColumn<QByteArray>("second");
        QTest::newRow("carry") << QByteArray("add.cc.u32 %r, %r, 1;\n") << QByteArray("addc.u32 %r, %r, 0;\n");
        QTest::newRow("product") << QByteArray("mul.f32 %product, %a, %b;\n")
                                 << QByteArray("add.f32 %a, %product, %c;\n");
    }
    void cutsNoPairApart() {
        QFETCH(QByteArray, first);
        QFETCH(QByteArray, second);
        const QByteArray pair = first + QByteArray("mov.f32 %c, %b;\n").repeated(11) + second;
        const ptx::Module pieces = outlined(kernelWith(pair.repeated(400)));
        QCOMPARE_GT(pieces.functions.size(), 3);
        for (const ptx::Function& function : pieces.functions)
            QCOMPARE(std::ranges::count(function.body, first.chopped(2), &ptx::Statement::text),
                     std::ranges::count(function.body, second.chopped(2), &ptx::Statement::text));
    }

    void letsNoLaneComeFromACallStraightToABarrier() {
        for (const QByteArray barrier : {"bar.sync 0;\n", "barrier.sync 0;\n"}) {
            const QByteArray copy = checked("ld.global.f32 %a, [%at];\n" + barrier);
            QCOMPARE_GT(copy.indexOf("$wl_met"), copy.indexOf("warplight_check_global"));
            QCOMPARE_LT(copy.indexOf("$wl_met"), copy.indexOf(barrier));
        }
    }

    // In a loop, a register may be read before its only assignment.
    void repeatsNoProductWhoseFactorHasChanged() {
        const QByteArray copy = checked("$again:\nmul.f32 %product, %a, %b;\nld.global.f32 %a, [%at];\n"
                                        "add.f32 %sum, %product, %c;\nbra $again;\n");
        QCOMPARE(copy.count("mul.f32"), 1);
    }

    // ptxas fuses the two only if nothing but sums uses the product.
    void keepsAProductFused_data() {
        QTest::addColumn<QByteArray>("between");
        QTest::addColumn<bool>("isFused");
        QTest::newRow("a checked read") << QByteArray() << true;
        QTest::newRow("another use") << QByteArray("st.global.f32 [%at+12], %product;\n") << false;
        QTest::newRow("an exact quotient") << QByteArray("div.rn.f32 %sum, %a, %b;\n") << false;
        QTest::newRow("a changed factor") << QByteArray("mov.f32 %a, %b;\n") << false;
    }
    void keepsAProductFused() {
        QFETCH(QByteArray, between);
        QFETCH(bool, isFused);
        const QByteArray copy =
            checked("ld.global.v2.f32 {%a, %b}, [%at];\nmul.f32 %product, %a, %b;\n" + between +
                    "ld.global.f32 %c, [%at+8];\nadd.f32 %sum, %product, %c;\nst.global.f32 [%at], %sum;\n");
        QCOMPARE(copy.contains("mul.f32 %product, %a, %b;\nadd.f32"), isFused);
    }
};

const bool piecesAdded = addSuite<PiecesTest>("pieces");

} // namespace warplight::test

#include "pieces_test.moc"
