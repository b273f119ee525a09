#include "engine/copies/debug_images.h"
#include "engine/gdb/frames.h"
#include "engine/ptx/checks/check_pass.h"
#include "engine/ptx/ir/instruction.h"
#include "engine/ptx/ir/ordering.h"
#include "engine/ptx/ir/wgmma.h"
#include "tests/unit/programs.h"

#include <QElapsedTimer>
#include <QRegularExpression>

namespace warplight::test {

// Which accesses the `races` check watches, and whether its copies assemble.
class RacePassTest : public QObject {
    Q_OBJECT

    static constexpr uint32_t allChecks = 31;

    // Each statement of the body is on a line of its own, from 1. The kernel has the pointers %in and %out.
    static ptx::Survey surveyOf(const QByteArrayList& body) {
        QByteArray text = ".version 8.6\n.target sm_90\n.address_size 64\n.file 1 \"k.cu\"\n"
                          ".entry k(.param .u64 first, .param .u64 second) {\n.reg .b32 %r<4>;\n.reg .pred %p;\n"
                          ".reg .b64 %in, %out, %rd;\n.shared .align 16 .b8 a[64];\n.shared .align 16 .b8 b[64];\n"
                          "ld.param.u64 %in, [first];\nld.param.u64 %out, [second];\n";
        for (qsizetype index = 0; index < body.size(); ++index)
            text += ".loc 1 " + QByteArray::number(index + 1) + " 1\n" + body[index] + '\n';
        return ptx::Survey({{ptx::Module::parse(text + "ret;\n}\n")}, false, "sm_90"});
    }

    static ptx::InsertedChecks insertedInto(const QByteArrayList& body, uint32_t checks = agent::RaceCheck,
                                            bool watchesAll = false) {
        const ptx::Survey survey = surveyOf(body);
        ptx::KernelCopy copy(survey, "k");
        return ptx::addChecks(copy, {.checks = checks, .isLibraryFile = isSystemFile, .watchesAll = watchesAll});
    }

    static QString watchedLines(const ptx::InsertedChecks& inserted) {
        QStringList lines;
        for (const ptx::CheckSite& site : inserted.sites)
            if (site.check == agent::RaceCheck)
                lines << QString::number(site.place.line);
        lines.removeDuplicates();
        return lines.join(' ');
    }

    // ptxas takes such a register without a word. The program's own code may have some.
    static QByteArrayList unwrittenRegistersOfChecks(const ptx::Function& function) {
        const QRegularExpression ofChecks(function.name.startsWith("warplight_") ? R"(^%(p|rs|r|rd|f|fd)\d+$)"
                                                                                 : "^%wl_");
        QSet<QByteArray> read;
        QSet<QByteArray> written;
        for (const ptx::Statement& statement : function.body) {
            if (statement.kind != ptx::Statement::Kind::Instruction)
                continue;
            for (const QByteArray& name : ptx::inputsOf(statement))
                read << name;
            for (const QByteArray& name : ptx::resultsOf(statement))
                written << name;
        }
        QByteArrayList unwritten = (read - written).values();
        unwritten.removeIf([&](const QByteArray& name) { return !ofChecks.match(QString(name)).hasMatch(); });
        return unwritten;
    }

    // Returns how many it has assembled.
    static int assembleKernels(const ptx::Survey& survey, uint32_t checks,
                               const std::function<bool(const ptx::Function&)>& isWanted) {
        QByteArrayList variables;
        for (const ptx::Variable& variable : survey.program().units[0].variables)
            if (variable.space != ptx::Variable::Space::Other)
                variables << variable.name;
        int count = 0;
        for (const ptx::Function& kernel : survey.program().units[0].functions) {
            if (!kernel.isKernel || !isWanted(kernel))
                continue;
            ptx::KernelCopy copy(survey, kernel.name);
            const ptx::InsertedChecks inserted =
                ptx::addChecks(copy, {.checks = checks, .isLibraryFile = isSystemFile, .mayStop = count % 2 == 1});
            // The layout of tensor maps is known only for Hopper.
            require(inserted.omissions.isEmpty() || copy.program.architecture.startsWith("sm_1"),
                    kernel.name + ' ' + inserted.omissions.values().join(' '));
            ptx::prune(copy);
            ptx::redirectVariables(copy, variables);
            ptx::finishChecks(copy, inserted, {384});
            for (const ptx::Function& function : std::as_const(copy.program.units[0].functions)) {
                const QByteArrayList unwritten = unwrittenRegistersOfChecks(function);
                require(unwritten.isEmpty(), function.name + " never writes " + unwritten.join(' '));
            }
            require(compile(copy.program).startsWith("\177ELF"), kernel.name);
            ++count;
        }
        return count;
    }

    // Kernels whose right forms differ only in their sizes have the same instructions.
    static int assembleOneOfEachKind(const ptx::Survey& survey, const QByteArrayList& wantedOpcodes = {}) {
        QSet<QSet<QByteArray>> seen;
        return assembleKernels(survey, allChecks, [&](const ptx::Function& kernel) {
            QSet<QByteArray> opcodes;
            for (const ptx::Statement& statement : kernel.body)
                if (statement.kind == ptx::Statement::Kind::Instruction && !statement.mnemonic().has(ptx::IsPure))
                    opcodes << statement.opcode().toByteArray();
            const auto isUsed = [&opcodes](const QByteArray& start) {
                return std::ranges::any_of(opcodes, [&](const QByteArray& each) { return each.startsWith(start); });
            };
            const bool isWanted = wantedOpcodes.isEmpty() || std::ranges::any_of(wantedOpcodes, isUsed);
            const bool isNew = kernel.name.contains("right") && isWanted && !seen.contains(opcodes);
            if (isNew)
                seen << opcodes;
            return isNew;
        });
    }

private slots:
    void advancesAWarpsClockOnlyAfterAnAccess_data() {
        const QString access = "ld.shared.u32 %r1, [a];\nst.shared.u32 [a+4], %r1;\n";
        const QString shuffle = "shfl.sync.bfly.b32 %r1, %r1, 1, 31, -1;\n";
        QTest::addColumn<QString>("body");
        QTest::addColumn<int>("joins");
        QTest::newRow("a reduction") << access + shuffle.repeated(5) << 1;
        QTest::newRow("two accesses") << access + shuffle + access + shuffle << 2;
        QTest::newRow("behind a barrier") << access + "bar.sync 0;\n" + shuffle << 0;
        QTest::newRow("behind a guard") << access + "@%p " + shuffle + shuffle << 2;
        QTest::newRow("in the next round") << "$again:\n" + shuffle + access + "@%p bra $again;\n" << 1;
    }
    void advancesAWarpsClockOnlyAfterAnAccess() {
        QFETCH(QString, body);
        QFETCH(int, joins);
        const ptx::Survey survey = surveyOf({body.toLatin1()});
        ptx::KernelCopy copy(survey, "k");
        ptx::addChecks(copy, {.checks = agent::RaceCheck, .isLibraryFile = isSystemFile, .isCompact = true});
        QCOMPARE(copy.program.units.first().print().count("warplight_join_lanes"), joins);
    }

    void watchesWhatCanRace_data() {
        QTest::addColumn<QByteArrayList>("body");
        QTest::addColumn<QString>("lines");
        const QByteArray write = "st.shared.u32 [a], %r0;";
        const QByteArray read = "ld.shared.u32 %r1, [a];";
        const QByteArray barrier = "bar.sync 0;";
        const QByteArray readIn = "ld.global.u32 %r1, [%in];";
        const QByteArray writeOut = "st.global.u32 [%out], %r1;";
        QTest::newRow("behind a barrier") << QByteArrayList{write, barrier, read} << "1";
        QTest::newRow("without one") << QByteArrayList{write, read} << "1 2";
        QTest::newRow("around a loop") << QByteArrayList{"L:", write, barrier, read, "@%p bra L;"} << "2 4";
        QTest::newRow("past a barrier") << QByteArrayList{write, "@%p bra L;", barrier, "L:", read} << "1 5";
        QTest::newRow("guarded barrier") << QByteArrayList{write, "@%p " + barrier, read} << "1 3";
        QTest::newRow("partial barrier") << QByteArrayList{write, "bar.sync 1, 64;", read} << "1 3";
        QTest::newRow("unaligned barrier") << QByteArrayList{write, "barrier.sync 0;", read} << "1";
        QTest::newRow("unaligned barriers that meet")
            << QByteArrayList{"@%p bra L;", "barrier.sync 0;", write, "ret;", "L:", "barrier.sync 0;", read} << "3 7";
        QTest::newRow("other variable") << QByteArrayList{write, "ld.shared.u32 %r1, [b];"} << "1";
        QTest::newRow("unknown variable") << QByteArrayList{write, "ld.shared.u32 %r1, [%r2];"} << "1 2";
        QTest::newRow("only atomics") << QByteArrayList{"red.shared.add.u32 [a], 1;", barrier, read} << "";
        QTest::newRow("a copy outlasts barriers")
            << QByteArrayList{"cp.async.ca.shared.global [a], [%in], 4;", barrier, read} << "1 3";
        QTest::newRow("other pointer") << QByteArrayList{readIn, writeOut} << "2";
        QTest::newRow("same pointer") << QByteArrayList{"ld.global.u32 %r1, [%out+4];", writeOut} << "1 2";
        QTest::newRow("update") << QByteArrayList{"ld.global.u32 %r1, [%out];", writeOut} << "2";
        QTest::newRow("either pointer") << QByteArrayList{"selp.b64 %rd, %out, %in, %p;", readIn,
                                                          "st.global.u32 [%rd], 1;"}
                                        << "2 3";
        QTest::newRow("pointer from memory")
            << QByteArrayList{"ld.global.u64 %rd, [%in];", "st.global.u32 [%rd], 1;"} << "1 2";
    }
    void watchesWhatCanRace() {
        QFETCH(QByteArrayList, body);
        QFETCH(QString, lines);
        QCOMPARE(watchedLines(insertedInto(body)), lines);
    }

    void leavesOutOwnElements_data() {
        QTest::addColumn<QByteArray>("index");
        QTest::addColumn<QByteArray>("after");
        QTest::addColumn<uint32_t>("mostThreads");
        const QByteArray own = "mad.lo.s32 %r0, %ctaid.x, %ntid.x, %tid.x;";
        const QByteArray loop = "add.s32 %r0, %r0, %r2; @%p bra L;";
        QTest::newRow("own") << own << QByteArray() << 1024U;
        QTest::newRow("fixed block size")
            << QByteArray("mad.lo.s32 %r0, %ctaid.x, 128, %tid.x;") << QByteArray() << 128U;
        QTest::newRow("stride of the grid") << own << "mul.lo.s32 %r2, %nctaid.x, %ntid.x;" + loop << 1024U;
        QTest::newRow("stride of a block") << own << "mov.u32 %r2, %ntid.x;" + loop << 0U;
        QTest::newRow("stride of the count of blocks") << own << "mov.u32 %r2, %nctaid.x;" + loop << 0U;
        QTest::newRow("thread alone") << QByteArray("mov.u32 %r0, %tid.x;") << QByteArray() << 0U;
        QTest::newRow("block alone") << QByteArray("mov.u32 %r0, %ctaid.x;") << QByteArray() << 0U;
        QTest::newRow("wrapped") << own + "and.b32 %r0, %r0, 255;" << QByteArray() << 0U;
        QTest::newRow("cut to 16 bits") << own + "cvt.u32.u16 %r0, %r0;" << QByteArray() << 0U;
        QTest::newRow("neighbour") << own << QByteArray("ld.global.u32 %r1, [%rd+4];") << 0U;
    }
    void leavesOutOwnElements() {
        QFETCH(QByteArray, index);
        QFETCH(QByteArray, after);
        QFETCH(uint32_t, mostThreads);
        const ptx::InsertedChecks inserted =
            insertedInto({index, "L: mad.wide.s32 %rd, %r0, 4, %out;", "st.global.u32 [%rd], %r1;", after});
        QCOMPARE(inserted.needs.races.mostColumns, mostThreads);
        QCOMPARE(watchedLines(inserted).isEmpty(), mostThreads != 0);
    }

    void leavesOutOwnWords_data() {
        QTest::addColumn<QByteArray>("index");
        QTest::addColumn<QByteArray>("second");
        QTest::addColumn<QString>("block");
        const QByteArray byRows = "mad.lo.s32 %r0, %tid.y, 33, %tid.x;";
        QTest::newRow("row") << QByteArray("mov.u32 %r0, %tid.x;") << QByteArray() << "1024 1";
        QTest::newRow("tile") << byRows << QByteArray() << "33 1024";
        QTest::newRow("transposed") << QByteArray("mad.lo.s32 %r0, %tid.x, 16, %tid.y;") << QByteArray() << "1024 16";
        QTest::newRow("eight rows on") << byRows << QByteArray("st.shared.u32 [%r2+1056], 1;") << "33 8";
        QTest::newRow("neighbour") << byRows << QByteArray("st.shared.u32 [%r2+4], 1;") << "0 0";
        QTest::newRow("too wide") << byRows << QByteArray("st.shared.u64 [%r2], 1;") << "0 0";
        QTest::newRow("diagonal") << QByteArray("add.s32 %r0, %tid.x, %tid.y;") << QByteArray() << "1 1024";
        QTest::newRow("one for all") << QByteArray("mov.u32 %r0, %ctaid.x;") << QByteArray() << "0 0";
        QTest::newRow("with a read") << byRows << QByteArray("ld.shared.u32 %r1, [a];") << "0 0";
    }
    void leavesOutOwnWords() {
        QFETCH(QByteArray, index);
        QFETCH(QByteArray, second);
        QFETCH(QString, block);
        const ptx::InsertedChecks inserted =
            insertedInto({index, "mov.u32 %r3, a; mad.lo.s32 %r2, %r0, 4, %r3;", "st.shared.u32 [%r2], %r1;", second});
        QCOMPARE(QString("%1 %2").arg(inserted.needs.races.mostColumns).arg(inserted.needs.races.mostRows), block);
        QCOMPARE(watchedLines(inserted).isEmpty(), block != "0 0");
    }

    void knowsWhatDecidesThePattern_data() {
        QTest::addColumn<QByteArrayList>("body");
        QTest::addColumn<int>("arguments"); // -1 if data does.
        const QByteArray load = "ld.global.u32 %r1, [%in];";
        const QByteArray test = "setp.gt.u32 %p, %r1, 7;";
        const QByteArray wrap = "and.b32 %r0, %tid.x, 7;";
        const QByteArray write = "mad.wide.u32 %rd, %r0, 4, %out; st.global.u32 [%rd], %r1;";
        const QByteArray inShared = "st.shared.u32 [a], %r1;";
        const auto add = [](const char* name, const QByteArrayList& body, int arguments) {
            QTest::newRow(name) << body << arguments;
        };
        add("coordinates", {load, wrap, write}, 2);
        add("another argument", {"cvt.u32.u64 %r0, %in;", write}, 3);
        add("index from memory", {load, "mov.u32 %r0, %r1;", write}, -1);
        add("index from the clock", {"mov.u32 %r0, %clock;", write}, -1);
        add("index from a carry", {load, "add.cc.u32 %r2, %r1, 1;", "addc.u32 %r0, 0, 0;", write}, -1);
        add("guard from memory", {load, test, "@%p st.global.u32 [%out], 1;"}, -1);
        add("branch around it", {load, wrap, test, "@%p bra L;", write, "L:"}, -1);
        add("branch around its value", {load, wrap, test, "@%p bra L;", "mov.u32 %r1, 0;", "L:", write}, 2);
        add("branch around its index", {load, wrap, test, "@%p bra L;", "mov.u32 %r0, 0;", "L:", write}, -1);
        add("branch laid out apart", {load, wrap, test, "@%p bra M;", "L:", write, "ret;", "M:", "bra L;"}, 2);
        add("early return", {load, wrap, test, "@%p ret;", write}, -1);
        add("loop on data before it", {wrap, "L:", load, test, "@%p bra L;", write}, 2);
        add("loop on data around it", {wrap, "L:", load, write, test, "@%p bra L;"}, -1);
        add("endless loop", {load, wrap, test, "L:", "@%p bra M;", write, "M:", "bra L;"}, -1);
        add("barrier", {load, inShared, "bar.sync 0;", inShared}, 0);
        add("barrier on data", {load, test, inShared, "@%p bar.sync 0;", inShared}, -1);
        add("mask from memory", {load, inShared, "bar.warp.sync %r1;", inShared}, -1);
        add("bytes of shared memory", {"st.shared.u8 [a], 1;"}, -1);
        add("fence", {wrap, write, "membar.gl;"}, -1);
    }
    void knowsWhatDecidesThePattern() {
        QFETCH(QByteArrayList, body);
        QFETCH(int, arguments);
        const agent::AccessPattern pattern = insertedInto(body).needs.races.pattern;
        QCOMPARE(pattern.isFixed ? int(pattern.arguments) : -1, arguments);
    }

    void tellsWhichPointersMustDiffer() {
        const QByteArrayList body{"ld.global.nc.u32 %r1, [%in];", "st.global.u32 [%out], %r1;"};
        const agent::RaceNeeds needs = insertedInto(body).needs.races;
        QCOMPARE(needs.pointers[size_t(std::countr_zero(needs.leftOut))].parameter, 0U);
        QCOMPARE(needs.pointers[size_t(std::countr_zero(needs.written))].parameter, 1U);
        const ptx::InsertedChecks aliased = insertedInto(body, agent::RaceCheck, true);
        QCOMPARE(watchedLines(aliased), "1 2");
        QCOMPARE(aliased.needs.races.leftOut, 0U);
    }

    void knowsWhatOrdersBlocks() {
        const auto stepsOf = [](const char* text) { return ptx::blockStepsOf(ptx::parseStatements(text).first()); };
        QCOMPARE(stepsOf("membar.gl;"), agent::Fences | agent::Acquires);
        QCOMPARE(stepsOf("membar.cta;"), 0U);
        QCOMPARE(stepsOf("fence.proxy.async;"), 0U);
        QCOMPARE(stepsOf("st.release.gpu.u32 [%rd], 1;"), agent::Fences | agent::Signals);
        QCOMPARE(stepsOf("st.relaxed.gpu.u32 [%rd], 1;"), agent::Signals);
        QCOMPARE(stepsOf("ld.volatile.global.u32 %r, [%rd];"), agent::Observes);
        QCOMPARE(stepsOf("atom.shared.add.u32 %r, [a], 1;"), 0U);
    }

    void readsTheMatricesOfAWgmma() {
        const auto described = [](const char* text) {
            QByteArrayList parts;
            for (const ptx::SharedMatrix& matrix : ptx::sharedMatricesOf(ptx::parseStatements(text).first()))
                parts << matrix.arguments().join('/');
            return parts.join(' ');
        };
        QCOMPARE(described("wgmma.mma_async.sync.aligned.m64n8k16.f32.bf16.bf16 {%f}, %a, %b, p, 1, 1, 1, 0;"),
                 "%a/64/1 %b/8/0");
        QCOMPARE(described("wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 {%f}, {%r}, %b, p, 1, 1, 1;"),
                 "%b/128/1");
        QCOMPARE(described("wgmma.mma_async.sync.aligned.m64n16k8.f32.tf32.tf32 {%f}, %a, %b, p, 1, 1;"),
                 "%a/64/0 %b/16/0");
    }

    void listsTensorMemoryAsNotChecked() {
        const ptx::InsertedChecks inserted =
            insertedInto({"tcgen05.ld.sync.aligned.32x32b.x1.b32 {%r0}, [%r1];"}, allChecks);
        QCOMPARE(inserted.needs.wholeChecks, agent::SyncCheck);
        QVERIFY(inserted.omissions[agent::NanCheck].contains("tensor memory"));
    }

    void assemblesForHopper() {
        QVERIFY(assembleOneOfEachKind(ptx::Survey(programOf("planted-races"))) >= 15);
        const ptx::Survey products(programOf("tensor-cores"));
        QCOMPARE(assembleKernels(products, allChecks, [](const ptx::Function&) { return true; }), 3);
    }

    void assemblesForOtherGpus_data() {
        QTest::addColumn<int>("target");
        for (const auto& [architecture, target] :
             QMap<int, int>{{75, 75}, {80, 80}, {86, 80}, {89, 80}, {100, 90}, {120, 90}}.toStdMap())
            QTest::newRow(qPrintable(QString::number(architecture))) << target;
    }
    void assemblesForOtherGpus() {
        QFETCH(int, target);
        const QString name = QString("planted-races-%1.ptx").arg(target);
        requireCompiled(name);
        const ptx::Survey survey(
            programOfText(contentsOf(data(name)), {}, QByteArray(QTest::currentDataTag()).toInt()));
        QVERIFY(assembleOneOfEachKind(survey, {"cp.async", "barrier.arrive", "barrier.cluster", "membar"}) >= 3);
    }

    // WARPLIGHT_COPIED_CUBINS has a line for each cubin of your own, built with -lineinfo.
    void assemblesOwnCubins() {
        const QStringList paths = qEnvironmentVariable("WARPLIGHT_COPIED_CUBINS").split('\n', Qt::SkipEmptyParts);
        if (paths.isEmpty())
            QSKIP("WARPLIGHT_COPIED_CUBINS is not set");
        for (const QString& path : paths) {
            ptx::Program program = recoveredFrom(contentsOf(path));
            ptx::keepOnlyUsersLines(program.units[0], isSystemFile);
            const ptx::Survey survey(program);
            for (const uint32_t checks : {uint32_t(agent::MemoryCheck), uint32_t(agent::RaceCheck), allChecks}) {
                QElapsedTimer timer;
                timer.start();
                const int count = assembleKernels(survey, checks, [](const ptx::Function&) { return true; });
                qInfo() << path << "checks" << checks << "kernels" << count << "ms" << timer.elapsed();
            }
        }
    }
};

const bool racePassAdded = addSuite<RacePassTest>("race-pass");

} // namespace warplight::test

#include "races_test.moc"
