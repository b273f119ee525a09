#include "engine/checking/checker.h"
#include "engine/copies/compile_ahead.h"
#include "engine/machine/tools.h"
#include "tests/support/suite.h"

#include <QDir>

namespace warplight::test {

class CompileAheadTest : public QObject {
    Q_OBJECT

    // It cannot race unless its two pointers lead into one buffer.
    static QByteArray copyingKernel(const QByteArray& name) {
        return ".visible .entry " + name + R"((.param .u64 from, .param .u64 to) {
            .reg .b32 %r<5>;
            .reg .b64 %rd<8>;
            ld.param.u64 %rd1, [from];
            ld.param.u64 %rd2, [to];
            cvta.to.global.u64 %rd3, %rd1;
            cvta.to.global.u64 %rd4, %rd2;
            ld.global.u32 %r1, [%rd3];
            mul.wide.u32 %rd5, %r1, 4;
            add.s64 %rd6, %rd4, %rd5;
            st.global.u32 [%rd6], %r1;
            ret;
        }
        )";
    }

private slots:
    void compilesTheCopiesThatLaunchesWillAskFor() {
        if (findTool("ptxas").isEmpty())
            QSKIP("ptxas is not installed");
        constexpr int registers = 16;
        const QByteArray text =
            ".version 8.0\n.target sm_90\n.address_size 64\n" + copyingKernel("first") + copyingKernel("second");
        DebugImage code(programOfText(text, {}, 90, true));
        code.registersByKernel = {{"first", registers}, {"second", registers}};
        RunContext context;
        Target target{TargetKind::CheckOnly};
        target.checks.checks << "races";
        const CopyRecipe recipe = Checker(context, target).recipe().value();
        KernelQuestion launch{};
        launch.mostThreads = 1024;
        launch.registers = registers;
        const auto sourceOf = [&](const QByteArray& kernel, agent::CopyPurpose purpose) {
            KernelQuestion asked = launch;
            asked.purpose = purpose;
            CopyDraft draft{asked, code, kernel, {}, {}, {code.survey, kernel}};
            recipe.amend(draft);
            return draft.finishedWith(recipe.finish);
        };
        QDir(CopyCache::folder()).removeRecursively();

        CompileAhead ahead;
        CopyDraft launched{launch, code, "first", {}, {}, {code.survey, "first"}};
        recipe.amend(launched);
        const CopySource awaited = launched.finishedWith(recipe.finish);
        ahead.take(launched);
        ahead.startAround(launched, recipe);

        for (const CopySource& source :
             {sourceOf("first", agent::CopyPurpose::FullRun), sourceOf("second", agent::CopyPurpose::Run),
              sourceOf("second", agent::CopyPurpose::FullRun)})
            waitFor([&source] { return CopyCache::has(source); }, "a copy in the cache");
        QVERIFY(!CopyCache::has(awaited));

        launch.provisionalCopy = 1;
        const CopyDraft replaced{launch, code, "first", {}, {}, {code.survey, "first"}};
        waitFor([&] { return ahead.prepareFinalCopy(replaced, recipe); }, "the final copy");
        QVERIFY(CopyCache::has(sourceOf("first", agent::CopyPurpose::Run)));
    }
};

const bool compileAheadAdded = addSuite<CompileAheadTest>("compile-ahead");

} // namespace warplight::test

#include "compile_ahead_test.moc"
