#pragma once

#include "engine/remote/transport.h"
#include "tests/support/remote_fixtures.h"

namespace warplight::test {

// Builds tests/debuggees/ranks.c in this folder. Skips the test without MPI.
QString buildRanks(const QTemporaryDir& folder);

// A real Slurm with the nodes n1, n2 and n3 on loopback. While it lives, its commands are on the PATH.
class SlurmCluster {
public:
    // Skips the test if Slurm is not there.
    SlurmCluster();
    ~SlurmCluster();

    // The numbers of the jobs that hold nodes.
    static QStringList jobs();

private:
    QTemporaryDir folder_;
    QByteArray path_ = qgetenv("PATH");
    QByteArray libraries_ = qgetenv("LD_LIBRARY_PATH");
    std::array<LoopbackServer, 4> daemons_;
};

// While it lives, "ssh HOST" leads to a real sshd on loopback for any host, and HOST is then the node's name.
// The host "dead" refuses the connection.
struct SshNodes : SshServer {
    SshNodes();
    QString command() const { return folder.filePath("bin/ssh"); }
};

// Monitors that only speak the protocol, for a job larger than one machine can run. One rank is not with the others.
class SimulatedJob : public QObject {
public:
    SimulatedJob(int nodes, int ranksOfEach, int oddRank);

    // A launcher that starts nothing.
    QStringList command() const;
    // Once that runs.
    void connectNodes();

private:
    void sendState(Channel& channel, int node, quint64 controls, bool isPaused) const;

    QTemporaryDir folder_;
    int nodes_;
    int ranksOfEach_;
    int oddRank_;
    std::vector<std::unique_ptr<Transport>> transports_;
};

} // namespace warplight::test
