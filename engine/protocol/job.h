#pragma once

#include <array>
#include <climits>
#include <string>
#include <string_view>
#include <unistd.h>

// How the ranks of a job on other machines, its *nodes*, come into a run. The launcher starts them as it always does.
//
//   1. The agent in a launcher, such as srun or mpirun, announces itself as family.h tells, before main().
//   2. The engine makes the job's folder, with a new key in it, and listens for TLS connections that prove that key.
//      Its Welcome names the folder, which the agent adds to the launcher's environment with its own node's name.
//   3. The launcher hands that environment on. The agent in a rank sees from it that it is on another node. It then
//      keeps a journal of its own, as on standby, and takes a socket of that node for its family's.
//   4. The first agent to bind that socket starts the node's monitor, and passes the socket to it.
//   5. The monitor connects to the engine. engine/remote/node_protocol.h has what the two then say.
// So the nodes must see the user's cache folder and Warplight's installation at the same paths.
namespace warplight::agent {

constexpr const char* jobVariable = "WARPLIGHT_JOB";   // The job's folder.
constexpr const char* nodeVariable = "WARPLIGHT_NODE"; // The node for which the other variables hold.

// In the job's folder.
constexpr const char* jobKeyFile = "/key";
constexpr const char* jobAddressFile = "/address"; // HOST:PORT
constexpr const char* jobMonitorFile = "/monitor"; // A link to the program.

constexpr int familySocketDescriptor = 3; // In a node's monitor.

// Slurm can run several nodes on one host.
constexpr const char* slurmNodeVariable = "SLURMD_NODENAME";

inline std::string ownNodeName() {
    std::array<char, HOST_NAME_MAX + 1> whole{};
    gethostname(whole.data(), whole.size() - 1);
    const auto firstLabelOf = [](std::string_view name) { return std::string(name.substr(0, name.find('.'))); };
    const std::string host = firstLabelOf(whole.data());
    const char* slurmName = getenv(slurmNodeVariable);
    return !slurmName || firstLabelOf(slurmName) == host ? host : host + '/' + slurmName;
}

} // namespace warplight::agent
