#pragma once

#include "engine/remote/key_server.h"

#include <QTemporaryDir>

namespace warplight {

// Step 2 of engine/protocol/job.h: the job's folder, and the port for those who have read its key. Both go with it.
class JobListener {
public:
    // Throws a Failure.
    JobListener();

    QString folder() const { return folder_.path(); }
    KeyServer& server() { return server_; }

private:
    QTemporaryDir folder_;
    KeyServer server_;
};

} // namespace warplight
