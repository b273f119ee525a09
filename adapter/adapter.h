#pragma once

#include "adapter/announcer.h"
#include "adapter/breakpoints.h"
#include "adapter/values.h"
#include "sequences/cause_search.h"
#include "sequences/fault_return.h"

namespace warplight::dap {

// Serves one run to an editor, and then ends the application.
//
// The editor sends `initialize`, and then in any order its breakpoints with a final `configurationDone`, and a `launch`
// or an `attach`. The program starts once both have come, and only then is the launch answered, with the reason if it
// has failed.
class Adapter : public QObject {
    Q_OBJECT
public:
    Adapter();

private:
    using Handler = std::function<void(const Request&)>;

    void declareImmediateRequests();
    void declareInspectingRequests();
    void dispatch(const Request& request);

    void initialize(const Request& request);
    void launch(const Request& request);
    void startIfReady();
    void onStateChanged();
    void onStopped();
    void onEnded(const event::Ended& how);
    bool isAtEntry() const;
    void showSelection();

    void requireLiveStop() const;
    void resume(const Request& request, Motion motion);
    void step(const Request& request, Motion motion);
    void stepBack(const Request& request, Motion motion);
    void askWhy(const Request& request);
    void tellCauses();
    void moveFocus(const Request& request);
    void listScopes(const Request& request);
    void evaluate(const Request& request);
    void runConsoleCommand(const Request& request, const QString& command);
    void offerDataBreakpoint(const Request& request);
    void listProcesses(const Request& request);

    Client client_;
    Session session_;
    Inspector inspector_{client_, session_};
    Announcer announcer_{client_, session_};
    Breakpoints breakpoints_{client_, session_};
    Threads threads_{inspector_};
    Values values_{inspector_, threads_};
    FaultReturn faultReturn_{session_};
    CauseSearch causes_{session_};
    std::optional<Request> why_; // Until it is answered.
    bool isReturningToFault_ = false;
    QHash<QString, Handler> immediate_;
    QHash<QString, Handler> inspecting_; // These take turns.
    std::optional<Configuration> configuration_;
    std::optional<Request> launch_; // Until it is answered.
    bool hasBreakpoints_ = false;
    bool isShownAsStopped_ = false;
};

} // namespace warplight::dap
