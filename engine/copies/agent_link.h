#pragma once

#include "engine/gdb/debuggee.h"
#include "engine/history/history.h"
#include <span>

namespace warplight {

// A __device__, __managed__ or __constant__ variable.
struct ImageVariable {
    QByteArray name;
    bool isManaged = false;
    bool isWritable = false;

    bool operator==(const ImageVariable&) const = default;
};

struct ImageAnswer {
    QSet<std::pair<QByteArray, int>> kernelsAndLaunches;
    QList<ImageVariable> variables;
};

using agent::ImageQuestion;
using agent::KernelAnswer;

struct KernelQuestion : agent::LaunchFacts {
    QList<quint64> addresses;      // For each of the image's variables, or 0.
    QList<quint64> sizes;          // Of the variables.
    QList<quint64> parameterSizes; // Empty if they are not known.
};

agent::SuspectLaunches suspectsOf(const LaunchSpan& launches);
QString explanationOf(agent::Obstacle obstacle);
QString explainRefusedCompilations(quint32 count);

// The engine's end of the channel to the agent in the target. engine/protocol/mailbox.h tells the protocol.
class AgentLink {
public:
    // Without a debugger, the agent waits for each answer in a loop.
    AgentLink(RunContext& context, const Target& target, Connection* gdb)
        : context_(context), target_(target), gdb_(gdb) {}
    ~AgentLink();

    // Returns the shell code that preloads the agent, or nothing if it is not installed.
    QString install(const BreakOptions& options, uint32_t checks);
    // For a child, which has inherited the agent. Returns the path, or nothing if it cannot be made.
    QString makeMailbox(uint32_t checks);
    // To the agent of a process that was started with --standby, if it has one. Its launches wait until letRun().
    void join(qint64 pid);
    void follow(qint64 pid);
    bool isPresent() const { return mailbox() != nullptr; }

    void describeTritonKernels(bool describes) { set(&agent::Mailbox::describesTritonKernels, describes); }
    // Whether a forked child is to ask for a debugger at once.
    void followForks(bool follows) { set(&agent::Mailbox::hasHostBreakpoints, follows); }
    // While a debugger attaches.
    void holdLaunches() { set(&agent::Mailbox::isAttaching, 1); }
    // Before each resume.
    void letRun() { set(&agent::Mailbox::isAttaching, 0); }
    // Once in a run.
    void warnOfRefusedCompilations();
    // From now on the program halts whenever the agent has a question.
    void listen();
    // The agent asks anew about each image and kernel.
    void announcePlan();
    void withdrawPlan() { set(&agent::Mailbox::plan, 0); }
    // The host need not wait any longer for a stop in the chosen launch.
    void releaseHost() { set(&agent::Mailbox::holdsHost, 0); }

    // Nothing unless the program has halted at this breakpoint because the agent asks.
    std::optional<agent::Question> questionAt(int breakpoint) const;
    // The same without a debugger. The agent goes on at endWait().
    std::optional<agent::Question> waitingQuestion() const;
    void endWait();
    ImageQuestion imageQuestion() const { return mailbox()->image.question; }
    // Only at the first question about an image.
    QByteArray image() const { return imageIn(agent::imageFile); }
    KernelQuestion kernelQuestion() const;
    quint64 loadedControlBlock() const { return mailbox()->kernel.control; }
    QList<quint32> unloadedCopies() const {
        return {mailbox()->kernel.unloaded.begin(), mailbox()->kernel.unloaded.end()};
    }
    agent::Obstacle obstacle() const { return mailbox()->kernel.obstacle; }
    quint64 obstructedKernel() const { return mailbox()->kernel.launch.digest; }
    quint64 obstructedImage() const { return mailbox()->kernel.launch.image; }

    // Throws a Failure if there is no room for it.
    void answer(const ImageAnswer& answer);
    void answer(const KernelAnswer& answer) { mailbox()->kernel.answer = answer; }
    // For a rerun that has not begun, after the answer about its image.
    void answerInAdvance(const KernelAnswer& answer);
    void advise(agent::Advice advice) { mailbox()->advice = advice; }
    // Returns its number.
    quint32 offerCopy(const QByteArray& code);

    agent::LateDebuggerBox& lateBox() const { return mailbox()->late; }
    agent::ReplayBox& replayBox() const { return mailbox()->replay; }
    agent::ProbeBox& probeBox() const { return mailbox()->probes; }
    agent::RebuildBox& rebuildBox() const { return mailbox()->rebuild; }
    agent::SaveBox& saveBox() const { return mailbox()->save; }
    agent::CauseBox& causeBox() const { return mailbox()->causes; }
    agent::RunBox& runBox() const { return mailbox()->run; }
    QString librariesPath() const { return pathOf(agent::librariesFile); }
    QString resultPath() const { return pathOf(agent::resultFile); }
    std::span<const char> window() const { return mailbox()->window; }
    void guard(const LaunchSpan& launches) { mailbox()->guarded = suspectsOf(launches); }
    // At Question::SaveBegins.
    QByteArray savedImage() const { return imageIn(agent::savedImageFile); }
    // 90 for sm_90, or 0 before the agent has asked about a launch.
    int architecture() const { return imageQuestion().architecture; }
    QString pythonFolder() const { return pathOf("/python"); }
    QString tritonDescriptionPath(quint64 image) const { return pathOf(agent::tritonFile) + QString::number(image); }
    QString comparePath() const { return pathOf(agent::compareFile); }
    QString recordingPath() const { return pathOf(agent::recordingFile); }

private:
    // Null without an agent.
    agent::Mailbox* mailbox() const;
    void set(uint32_t agent::Mailbox::*field, uint32_t value) {
        if (mailbox())
            mailbox()->*field = value;
    }
    void introduce();
    QByteArray imageIn(const char* file) const;
    // Returns the shell code that has Python import resources/python/sitecustomize.py.
    QString preparePython() const;
    QString pathOf(const char* file) const { return context_.scratch.path() + file; }

    RunContext& context_;
    const Target& target_;
    Connection* gdb_;
    int askBreakpoint_ = 0;
    bool hasWarnedOfCompilations_ = false;
};

} // namespace warplight
