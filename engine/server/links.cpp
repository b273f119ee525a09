#include "engine/api/link.h"
#include "engine/remote/remote_client.h"
#include "engine/server/family.h"
#include "engine/server/thread_link.h"

namespace warplight {

std::unique_ptr<Link> makeLink(const Machine& machine) {
    if (machine.isLocal())
        return std::make_unique<ThreadLink<Family>>(new Family);
    return std::make_unique<ThreadLink<RemoteClient>>(new RemoteClient(machine));
}

void retire(std::unique_ptr<Link> link) {
    link->disconnect();
    link->moveToThread(nullptr);
    QThreadPool::globalInstance()->start([retired = link.release()] { delete retired; });
}

} // namespace warplight
