#include "app/demo_guide.h"

namespace warplight {

DemoGuide::DemoGuide(Workspace& workspace) : workspace_(workspace), session_(workspace.session()) {
    setObjectName("guide");
    connect(&session_, &Session::stateChanged, this, &DemoGuide::follow);
    connect(&session_, &Session::started, this, [this] {
        const RunGoal& goal = session_.target().goal;
        hasStopped_ = goal.writerQuery || goal.destination || goal.fault;
    });
}

void DemoGuide::begin(const QString& demo) {
    demo_ = demo;
    hasStopped_ = false;
}

void DemoGuide::end() {
    demo_.clear();
    hide();
}

void DemoGuide::follow() {
    const Target& target = session_.target();
    const bool isDemo = !demo_.isEmpty() && target.dumps.value(0, target.program).contains("/demos/" + demo_);
    if (!isDemo || session_.state() == State::Idle)
        return hide();
    if (demo_ == "pipeline" && session_.isStopped() && target.goal.writerQuery && target.goal.writerQuery->goal)
        return present(Severity::Note,
                       tr("Right-click the variable that this line has stored, and choose Where Did This Come "
                          "From? Follow its writers back, and step back in the first kernel."));
    if (demo_ == "hang" && session_.state() == State::Running && session_.isLive())
        return showStep(tr("This kernel never ends. Pause it, to see where its threads are."), tr("Pause"),
                        [this] { session_.pause(); });
    if (!session_.isStopped() || (hasStopped_ && demo_ != "hang"))
        return;
    hasStopped_ = true;
    if (demo_ == "matmul")
        leadThroughMatmul();
    else if (demo_ == "reduction")
        leadThroughReduction();
    else if (demo_ == "hang")
        leadThroughHang();
    else if (demo_ == "nan")
        leadThroughNan();
    else if (demo_ == "pipeline")
        leadThroughPipeline();
    else if (demo_ == "crash")
        present(Severity::Note,
                tr("This line is right, but its index is far out of range. Press Why? to follow it back "
                   "to the line that makes it, two kernels earlier."));
    else if (demo_ == "streams")
        present(Severity::Note, tr("The Timeline shows that the upload is waited for, and the blur is not. The result "
                                   "is right only for as long as the blur happens to end first."));
    else
        present(Severity::Note, tr("The checks have found the race unaided. Go to each of the two threads, and compare "
                                   "the element of “window” that it uses."));
}

void DemoGuide::showStep(const QString& text, const QString& button, const std::function<void()>& act) {
    present(Severity::Note, text, {{button, act}});
}

void DemoGuide::showFault(const QString& text, int line) {
    const QString file = session_.stop().place.file;
    showStep(text, tr("Show the Line"), [this, file, line] { emit workspace_.sourceWanted(file, line); });
}

void DemoGuide::leadThroughMatmul() {
    constexpr Dim3 blockOnDiagonal{5, 0, 0};
    constexpr int faultyLine = 20;
    showStep(tr("B is the identity, so C should equal A, but it does not. The last tile that block (5,0,0) has loaded "
                "lies on the diagonal of B. It should have ones on its diagonal, and zeros elsewhere."),
             tr("Show That Tile"), [=, this] {
                 workspace_.focusOn({session_.stop().kernels.value(0).id, blockOnDiagonal});
                 emit workspace_.bufferWanted("tileB");
                 showFault(tr("The tile is all ones: every row has loaded the same elements. The index of the row "
                              "uses x where it needs y."),
                           faultyLine);
             });
}

void DemoGuide::leadThroughReduction() {
    showStep(
        tr("Each round adds the upper half of the sums that are left to the lower half. They are in shared memory."),
        tr("Show the Sums"), [this] {
            emit workspace_.bufferWanted("partial");
            if (!session_.isLive())
                return present(Severity::Note, tr("This is a dump, so it cannot run. On a GPU, Step Block would "
                                                  "show the sums fold towards the first element."));
            showStep(tr("Step the whole block a few times. The sums that change are marked."), tr("Step Block"),
                     [this] { session_.resume(Motion::Block); });
        });
}

void DemoGuide::leadThroughHang() {
    constexpr int faultyLine = 11;
    showStep(tr("In each block that is left, thread 0 waits for its block's turn, and the others wait for it. Whose "
                "turn is it?"),
             tr("Watch *turn"), [this] {
                 workspace_.addWatch("*turn");
                 showFault(tr("It is block 0's turn again, but only blocks 16 to 47 are left. The turn wraps around "
                              "after 16 blocks, and the grid has 48."),
                           faultyLine);
             });
}

void DemoGuide::leadThroughPipeline() {
    showStep(tr("Three kernels have run, and every result should be 10."), tr("Show the Results"), [this] {
        emit workspace_.bufferWanted("result");
        present(Severity::Note, tr("The last one is 5. Right-click it, and choose Who Wrote This?"));
    });
}

void DemoGuide::leadThroughNan() {
    const Place place = session_.stop().place;
    showStep(tr("One of 16 million pixels comes out as NaN. Look at “shade” in every thread at once."),
             tr("Show Across Grid"), [this, place] {
                 emit workspace_.gridWatchWanted({place.file, place.line, "shade"});
                 present(Severity::Note,
                         tr("In Grid Watch, choose Go to First NaN, and then look at “radius” in Locals."));
             });
}

} // namespace warplight
