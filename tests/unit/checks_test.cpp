#include "engine/api/checks.h"
#include "engine/gdb/frames.h"
#include "engine/machine/files.h"
#include "engine/machine/tools.h"
#include "engine/protocol/dry_run.h"
#include "engine/ptx/checks/check_pass.h"
#include "engine/ptx/debug_info/debug_info.h"
#include "engine/ptx/ir/instruction.h"
#include "engine/ptx/ir/origins.h"
#include "tests/support/command.h"
#include "tests/unit/programs.h"

#include <span>

namespace warplight::test {

// The passes that put checks in, with the real ptxas as their judge.
class CheckPassTest : public QObject {
    Q_OBJECT

    static constexpr uint32_t allChecks = 31;

    static ptx::Program flawed(const QString& build) {
        ptx::Program program = programOf(build);
        if (build.endsWith("-fast") || build == "bounded")
            ptx::keepOnlyUsersLines(program.units[0], isSystemFile);
        return program;
    }

    static ptx::InsertedChecks plant(ptx::KernelCopy& copy, const CheckSettings& settings = {}) {
        return ptx::addChecks(copy,
                              {allChecks, [&](const Place& place) { return settings.ignores(place); }, isSystemFile});
    }

    static QByteArray kernelNamed(const ptx::Survey& survey, const QString& name) {
        for (const ptx::Function& function : survey.program().units[0].functions)
            if (function.isKernel && demangled(function.name) == name)
                return function.name;
        return {};
    }

    static bool hasSite(const ptx::InsertedChecks& planted, agent::CheckBit check, const QString& marker) {
        return std::ranges::any_of(planted.sites, [&](const ptx::CheckSite& site) {
            return site.check == check &&
                   site.place.toString() == "flawed.cu:" + QString::number(lineOf("flawed.cu", marker));
        });
    }

private slots:
    void everyKernelAssembles_data() {
        QTest::addColumn<QString>("build");
        QTest::newRow("debug") << "flawed";
        QTest::newRow("optimised") << "flawed-fast";
    }
    void everyKernelAssembles() {
        QFETCH(QString, build);
        const ptx::Survey survey(flawed(build));
        const QMultiHash<QString, std::pair<agent::CheckBit, QString>> expected{
            {"halve", {agent::MemoryCheck, "OVERRUN"}},   {"lookUp", {agent::MemoryCheck, "LOCAL"}},
            {"mirror", {agent::MemoryCheck, "DYNAMIC"}},  {"sumTiles", {agent::RaceCheck, "TILE READ"}},
            {"total", {agent::RaceCheck, "LOST"}},        {"accumulate", {agent::InitCheck, "UNWRITTEN"}},
            {"normalise", {agent::NanCheck, "OVERFLOW"}}, {"normalise", {agent::NanCheck, "NAN"}},
            {"partly", {agent::SyncCheck, "BARRIER"}}};
        for (const ptx::Function& kernel : survey.program().units[0].functions) {
            if (!kernel.isKernel)
                continue;
            ptx::KernelCopy copy(survey, kernel.name);
            const ptx::InsertedChecks planted = plant(copy);
            for (const auto& [check, marker] : expected.values(demangled(kernel.name)))
                QVERIFY2(hasSite(planted, check, marker), qPrintable(marker));
            QVERIFY2(planted.omissions.isEmpty(), kernel.name);
            ptx::prune(copy);
            ptx::redirectVariables(copy, {});
            ptx::finishChecks(copy, planted, {1024});
            QVERIFY(compile(copy.program).startsWith("\177ELF"));
        }
    }

    void copiesForRacesAssemble_data() {
        QTest::addColumn<QStringList>("refused");
        QTest::newRow("between") << QStringList();
        QTest::newRow("between-fast") << QStringList();
        QTest::newRow("flawed-fast") << QStringList{"fenced", "measure"};
    }
    void copiesForRacesAssemble() {
        QFETCH(QStringList, refused);
        const ptx::Survey survey(flawed(QTest::currentDataTag()));
        const auto assembled = [](ptx::KernelCopy& copy, const ptx::InsertedChecks& inserted, bool isDryRun) {
            ptx::prune(copy);
            ptx::redirectVariables(copy, {});
            ptx::finishChecks(copy, inserted, {1024});
            if (isDryRun)
                ptx::hideDryRun(copy);
            return compile(copy.program);
        };
        for (const ptx::Function& kernel : survey.program().units[0].functions) {
            if (!kernel.isKernel)
                continue;
            ptx::KernelCopy dry(survey, kernel.name);
            const Result<ptx::InsertedChecks> inserted = attempt([&] { return ptx::addDryRun(dry, isSystemFile); });
            QVERIFY2(bool(inserted) != refused.contains(demangled(kernel.name)), kernel.name);
            if (!inserted)
                continue;
            const QByteArray code = assembled(dry, *inserted, true);
            QVERIFY(code.contains(QByteArray(".text.") + agent::dryRunSymbol) && !code.contains(".debug_line"));
            ptx::KernelCopy stopping(survey, kernel.name);
            const ptx::InsertedChecks stops =
                ptx::addChecks(stopping, {allChecks | agent::OrderCheck, {}, isSystemFile});
            QCOMPARE(stops.needs.wholeChecks & agent::OrderCheck, 0U);
            QVERIFY(assembled(stopping, stops, false).startsWith("\177ELF"));
        }
    }

    void bitTestsBeforeAVoteStayApart() {
        const ptx::Survey survey(flawed("healthy-fast"));
        ptx::KernelCopy copy(survey, kernelNamed(survey, "rankKeys"));
        ptx::prune(copy);
        const auto machineCode = [&] {
            const QTemporaryDir folder;
            const QString cubin = folder.filePath("copy.cubin");
            writeFile(cubin, compile(copy.program));
            return runProgram(findTool("nvdisasm"), {cubin}).out;
        };
        QVERIFY(machineCode().contains("R2P"));
        ptx::hideBitTests(copy);
        QVERIFY(!machineCode().contains("R2P"));
    }

    void memoryAloneGetsAFastPath() {
        const ptx::Survey survey(flawed("flawed-fast"));
        ptx::KernelCopy copy(survey, kernelNamed(survey, "neighbours"));
        const ptx::InsertedChecks planted =
            ptx::addChecks(copy, {agent::MemoryCheck | agent::NanCheck, {}, isSystemFile});
        ptx::prune(copy);
        ptx::finishChecks(copy, planted, {1024});
        QVERIFY(copy.program.units[0].print().contains("$wl_group"));
        QVERIFY(compile(copy.program).startsWith("\177ELF"));
    }

    void quickFormsAssemble_data() {
        QTest::addColumn<QString>("build");
        QTest::addColumn<QStringList>("poisoned");
        QTest::newRow("flawed") << "flawed-fast" << QStringList{"halfFilled", "mirror", "neighbours", "sumTiles"};
        QTest::newRow("bounded") << "bounded" << QStringList{"gather", "relay"};
    }
    void quickFormsAssemble() {
        QFETCH(QString, build);
        QFETCH(QStringList, poisoned);
        const ptx::Survey survey(flawed(build));
        QStringList found;
        for (const ptx::Function& kernel : survey.program().units[0].functions) {
            if (!kernel.isKernel)
                continue;
            ptx::KernelCopy copy(survey, kernel.name);
            const ptx::InsertedChecks planted =
                ptx::addChecks(copy, {agent::MemoryCheck | agent::InitCheck | agent::NanCheck, {}, isSystemFile});
            ptx::prune(copy);
            ptx::redirectVariables(copy, {});
            ptx::finishChecks(copy, planted, {1024, 16});
            if (copy.program.units[0].print().contains("%wl_poisoned"))
                found << demangled(kernel.name);
            QVERIFY(compile(copy.program).startsWith("\177ELF"));
        }
        found.sort();
        QCOMPARE(found, poisoned);
    }

    void findsThePointersAmongTheArguments() {
        const ptx::Survey survey(flawed("bounded"));
        ptx::KernelCopy copy(survey, kernelNamed(survey, "add"));
        const agent::CheckNeeds needs = plant(copy).needs;
        QCOMPARE(needs.pointerCount, 2);
        const auto pointers = std::span(needs.pointers).first(needs.pointerCount);
        QCOMPARE(std::ranges::count(pointers, agent::ArgumentPointer{0, 8}), 1);
        QCOMPARE(std::ranges::count(pointers, agent::ArgumentPointer{1, 0}), 1);
    }

    void givesALibrarysSitesTheUsersLine() {
        const ptx::Survey survey(flawed("flawed"));
        ptx::KernelCopy copy(survey, kernelNamed(survey, "count"));
        QVERIFY(hasSite(plant(copy), agent::MemoryCheck, "ATOMIC"));
        ptx::KernelCopy inlined(survey, kernelNamed(survey, "narrow"));
        QVERIFY(hasSite(plant(inlined), agent::NanCheck, "BFLOAT"));
    }

    void leavesAnIgnoredLineAlone() {
        const ptx::Survey survey(flawed("flawed"));
        ptx::KernelCopy copy(survey, kernelNamed(survey, "halve"));
        const QString line = "flawed.cu:" + QString::number(lineOf("flawed.cu", "OVERRUN"));
        QVERIFY(!hasSite(plant(copy, {{}, {}, {line}}), agent::MemoryCheck, "OVERRUN"));
    }

    void readsAccesses() {
        const auto described = [](const char* text) {
            QStringList parts;
            for (const ptx::Access& access : ptx::accessesOf(ptx::parseStatements(text).first()))
                parts << QString("%1%2/%3").arg(access.base).arg(access.offset).arg(access.size);
            return parts.join(' ');
        };
        QCOMPARE(described("@!%p1 ld.global.nc.L2::128B.v4.f32 {%f1, %f2, %f3, %f4}, [%rd1+-16];"), "%rd1-16/16");
        QCOMPARE(described("atom.add.noftz.bf16x2 %r1, [%rd], %r2;"), "%rd0/4");
        QCOMPARE(described("cp.async.cg.shared.global [%r + 0x10], [%rd], 16, %r3;"), "%rd0/16 %r16/16");
        QCOMPARE(described("ld.param.u64 %rd1, [kernel_param_0];"), "");
        QCOMPARE(described("st.shared::cluster.u32 [%r1 + 2 * 4 + 8], 0;"), "%r116/4");
        QCOMPARE(described("st.mmio.relaxed.sys.global.u32 [%rd], 1;"), "%rd0/4");
        QCOMPARE(described("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16{%r1, %r2}, [%r];"), "%r0/16");
        QCOMPARE(described("wmma.load.b.sync.aligned.row.m32n8k16.global.s8 {%r1}, [%rd], %r2;"), "%rd0/8");
        QCOMPARE(described("wmma.store.d.sync.aligned.col.m32n8k16.f32 [%rd], {%f1}, %r2;"), "%rd0/128");
        QCOMPARE(described("cp.async.bulk.global.shared::cta.bulk_group [%rd], [%r], %r2;"), "%rd0/0 %r0/0");
    }

    void refusesWhatItDoesNotKnow_data() {
        QTest::addColumn<QByteArray>("instruction");
        QTest::newRow("opcode") << QByteArray("teleport.global.u32 [%rd], %r");
        QTest::newRow("modifier") << QByteArray("st.global.scatter.u32 [%rd], %r");
        QTest::newRow("known word in a new place") << QByteArray("ld.bulk.global.u32 %r, [%rd]");
        QTest::newRow("address") << QByteArray("ld.global.u32 %r, [%rd + %rd2]");
    }
    void refusesWhatItDoesNotKnow() {
        QFETCH(QByteArray, instruction);
        const ptx::Survey survey({{ptx::Module::parse(".target sm_90\n.entry k() { " + instruction + "; ret; }")}});
        ptx::KernelCopy copy(survey, "k");
        QVERIFY(attempt([&] { plant(copy); }).error().contains(instruction.split(' ').first()));
    }

    void eachKindOfAccessAssembles_data() {
        QTest::addColumn<QString>("build");
        QTest::addColumn<uint32_t>("checks");
        for (const QString program : {"reach", "healthy"}) {
            QTest::newRow(qPrintable(program)) << program << allChecks;
            QTest::newRow(qPrintable(program + "-fast")) << program + "-fast" << allChecks;
            QTest::newRow(qPrintable(program + " without races"))
                << program + "-fast" << (allChecks & ~agent::RaceCheck);
        }
    }
    void eachKindOfAccessAssembles() {
        QFETCH(QString, build);
        QFETCH(uint32_t, checks);
        const ptx::Survey survey(flawed(build));
        QByteArrayList variables;
        for (const ptx::Variable& variable : survey.program().units[0].variables)
            if (variable.space != ptx::Variable::Space::Other)
                variables << variable.name;
        for (const ptx::Function& kernel : survey.program().units[0].functions) {
            if (!kernel.isKernel)
                continue;
            ptx::KernelCopy copy(survey, kernel.name);
            const ptx::InsertedChecks planted = ptx::addChecks(copy, {checks, {}, isSystemFile});
            QVERIFY2(!planted.omissions.contains(agent::MemoryCheck), kernel.name);
            ptx::prune(copy);
            ptx::redirectVariables(copy, variables);
            ptx::finishChecks(copy, planted, {1024, 24});
            const Result<QByteArray> code = attempt([&] { return compile(copy.program); });
            QVERIFY2(code, kernel.name + code.error().toUtf8());
        }
    }

    void keepsOtherLanesFromAnElectedOnesCopy() {
        const ptx::Survey survey({{ptx::Module::parse(R"(.version 8.6
.target sm_90a
.address_size 64
.extern .shared .align 16 .b8 tile[];
.entry k(.param .align 64 .b8 map[128])
.reqntid 32, 1, 1
{
.reg .pred %p;
.reg .b32 %r<4>;
.reg .b64 %rd<2>;
mov.b64 %rd0, map;
cvta.param.u64 %rd1, %rd0;
mov.u32 %r1, tile;
add.s32 %r2, %r1, 1024;
mov.b32 %r3, 0;
elect.sync %r0|%p, -1;
@%p cp.async.bulk.tensor.1d.shared::cta.global.mbarrier::complete_tx::bytes [%r1], [%rd1, {%r3}], [%r2];
ret;
})")},
                                  false,
                                  "sm_90a"});
        ptx::KernelCopy copy(survey, "k");
        const ptx::InsertedChecks planted = ptx::addChecks(copy, {agent::MemoryCheck, {}, isSystemFile});
        ptx::prune(copy);
        ptx::redirectVariables(copy, {});
        ptx::finishChecks(copy, planted, {32, 16});
        const QRegularExpression bypassed(
            R"(activemask.b32 (\S+); [^}]*} @!%p bra (\S+); .* @%p cp.async.bulk.tensor[^;]*; \2: bar.warp.sync \1;)");
        QVERIFY(bypassed.match(copy.program.units[0].print().simplified()).hasMatch());
        const Result<QByteArray> code = attempt([&] { return compile(copy.program); });
        QVERIFY2(code, qPrintable(code.error()));
    }

    void knowsWhichKernelsMayWait() {
        const ptx::Survey survey(flawed("healthy-fast"));
        for (const auto& [name, mayWait] :
             {std::pair("meet", true), std::pair("scan", false), std::pair("signal", false)}) {
            ptx::KernelCopy copy(survey, kernelNamed(survey, name));
            QCOMPARE(plant(copy).needs.mayWait != 0, mayWait);
        }
    }

    void tracesAnAddressToOneVariableOrNone() {
        const ptx::Module module = ptx::Module::parse(R"(.target sm_90
            .entry k() { .shared .b8 a[8]; .shared .b8 b[8];
            mov.u32 %a, a; mov.u32 %b, b; add.s32 %walk, %a, %n; L: add.s32 %walk, %walk, 4; bra L;
            selp.b32 %either, %a, %b, %p; sub.s32 %apart, %b, %a; add.s32 %moved, %a, %apart; })");
        const ptx::Origins origins(module, module.functions[0]);
        QCOMPARE(origins.of("%walk")->symbol, "a");
        QVERIFY(!origins.of("%either") && !origins.of("%moved") && !origins.of("%n"));
    }

    void readsTheListOfChecks() {
        QCOMPARE(*checksNamed("NaN, memory"), QStringList({"memory", "nan"}));
        QCOMPARE(*checksNamed("all"), usualChecks());
        QCOMPARE(*checksNamed("leaks,all"), checkNames());
        QVERIFY(!usualChecks().contains("leaks") && usualChecks().contains("order"));
        QVERIFY(checksNamed("race").error().contains("races"));
        QVERIFY(!checksNamed(""));
    }

    void limitsChecksToKernelsAndLines() {
        const CheckSettings settings{{}, {"soft*", "add"}, {"src/a.cu:10"}};
        QVERIFY(settings.covers("ns::softmax<float>") && settings.covers("add") && !settings.covers("added"));
        QVERIFY(settings.ignores({{}, "/x/src/a.cu", 10}));
        QVERIFY(!settings.ignores({{}, "/x/mysrc/a.cu", 10}) && !settings.ignores({{}, "/x/src/a.cu", 110}));
    }

    void mergesARaceSeenFromEitherSide() {
        const Place write{"k", "a.cu", 9};
        const Place read{"k", "a.cu", 13};
        QList<Finding> findings;
        QVERIFY(mergeFinding(findings, {"race", {}, write, {}, {}, 2, OtherSide{read}}));
        QVERIFY(!mergeFinding(findings, {"race", {}, read, {}, {}, 3, OtherSide{write}}));
        QVERIFY(mergeFinding(findings, {"nan", {}, read, {}, {}, 1}));
        QCOMPARE(findings[0].count, 5);
    }
};

const bool checkPassAdded = addSuite<CheckPassTest>("check-pass");

} // namespace warplight::test

#include "checks_test.moc"
