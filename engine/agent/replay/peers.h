#pragma once

#include "engine/agent/driver/contexts.h"
#include "engine/agent/operations/operation.h"

#include <optional>
#include <vector>

// The processes of a run that share an allocation are its peers. A replay rewinds such memory, so the other peers are
// kept waiting meanwhile, as the program's other threads are:
//   1. The process that exports the allocation makes a folder for it, the peer group, beside the run's first mailbox. A
//      link that is named after the exported handle leads there.
//   2. Each peer puts a file with its process id into the peer group, and has a thread that listens on a socket.
//   3. Before it saves the memory, a process locks the peer group, so that nobody joins, and connects to each other
//   peer.
//   4. That peer holds its threads at their next CUDA call, waits until its GPUs are idle, and sends one byte.
//   5. It lets its threads go when the connection closes, as that also does if the holder dies.
namespace warplight::agent {

// These two return the peer group, or nothing if there is none, as for memory that was exported outside this run.
std::string createPeerGroup(uint64_t allocationSerial, std::string_view handle);
std::string joinPeerGroup(std::string_view handle);
// If not, the handle may well have gone to a process outside this run.
bool hasOtherPeers(const std::string& group);

class PeerHold : NotCopyable {
public:
    ~PeerHold() { end(); }

    // Returns whether all other peers of these peer groups have become idle in time.
    bool begin(const std::vector<std::string>& groups);
    void end();

private:
    bool lock(const std::string& group);
    bool hold(pid_t peer);

    std::vector<int> locks_;
    std::vector<int> connections_;
};

// Which of the program's allocations others can use too.
struct OtherUsers {
    Refusal refusal = Refusal::None; // For when they cannot be kept waiting.
    std::string group;               // As in peers.h. Empty if nobody knows who they are.
};

void noteSharing(const Sharing& sharing);
std::optional<OtherUsers> otherUsersOf(const AllocationRecord& allocation);
// Shared memory whose place is not known can neither be saved nor watched. This then holds for every launch.
Refusal refusalForUnknownSharing();

} // namespace warplight::agent
