#pragma once

#include "adapter/client.h"
#include "engine/api/session.h"

namespace warplight::dap {

// Tells the editor what the program prints, how it stops and ends, and what has been found.
//
// The protocol has no event for a diagnostic. So "warplight/findings" carries all `findings` and `notes` of the run so
// far, as the JSON report has them, and the extension marks their lines. For its status bar, "stopped" also has the
// GPU's `focus`.
class Announcer : public QObject {
    Q_OBJECT
public:
    Announcer(Client& client, Session& session);

    void enableProgress() { showsProgress_ = true; }
    void announceStop(int threadId, bool isAtEntry);
    void announceEnd(const event::Ended& how);
    QJsonObject exceptionInfo() const;

private:
    void announceFindings();
    void announceProgress();
    QString reasonOfStop() const;

    Client& client_;
    Session& session_;
    QSet<QString> printedFindings_;
    bool showsProgress_ = false;
    bool isInProgress_ = false;
};

} // namespace warplight::dap
