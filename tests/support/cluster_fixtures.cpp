#include "tests/support/cluster_fixtures.h"

#include "engine/protocol/job.h"
#include "tests/support/command.h"

#include <QDir>
#include <QHostInfo>
#include <QTcpServer>

namespace warplight::test {

QString buildRanks(const QTemporaryDir& folder) {
    const QString prefix = testTool("mpi", "mpirun").section('/', 0, -3);
    if (prefix.isEmpty())
        [] { QSKIP("mpirun is not installed"); }();
    QString program = folder.filePath("ranks");
    const Outcome built = runProgram("gcc", {"-g", data("ranks.c"), "-I" + prefix + "/include", "-L" + prefix + "/lib",
                                             "-Wl,-rpath=" + prefix + "/lib", "-lmpi", "-o", program});
    require(built.status == 0, built.error);
    return program;
}

SlurmCluster::SlurmCluster() {
    const QString prefix = testTool("slurm/usr", "srun").section('/', 0, -3);
    if (prefix.isEmpty())
        [] { QSKIP("Slurm is not installed"); }();
    const QString libraries = prefix + "/lib/x86_64-linux-gnu";
    QString configuration = QString("ClusterName=test\nSlurmUser=%3\nSlurmdUser=%3\nAuthType=auth/none\n"
                                    "CredType=cred/none\nMpiDefault=pmi2\nProctrackType=proctrack/linuxproc\n"
                                    "SelectType=select/cons_tres\nSlurmdParameters=config_overrides\nKillWait=1\n"
                                    "MailProg=/bin/true\nPluginDir=%2/slurm-wlm\nStateSaveLocation=%1\n"
                                    "SlurmdSpoolDir=%1/%n\nSlurmctldPidFile=%1/pid\nSlurmdPidFile=%1/%n.pid\n"
                                    "SlurmctldHost=%4(127.0.0.1)\n")
                                .arg(folder_.path(), libraries, QFileInfo(folder_.path()).owner(),
                                     QHostInfo::localHostName().section('.', 0, 0));
    {
        std::array<QTcpServer, std::tuple_size_v<decltype(daemons_)>> probes;
        for (size_t index = 0; index < probes.size(); ++index) {
            probes[index].listen(QHostAddress::LocalHost);
            const QString line =
                index == 0 ? "SlurmctldPort=%2\n" : "NodeName=n%1 NodeHostname=n%1 NodeAddr=127.0.0.1 CPUs=8 Port=%2\n";
            configuration += QString(line)
                                 .replace("%1", QString::number(index))
                                 .replace("%2", QString::number(probes[index].serverPort()));
            QDir(folder_.path()).mkdir(QString("n%1").arg(index));
        }
    }
    writeFile(folder_.filePath("slurm.conf"), configuration.toUtf8() + "PartitionName=all Nodes=ALL Default=YES\n");
    qputenv("SLURM_CONF", folder_.filePath("slurm.conf").toUtf8());
    qputenv("PATH", prefix.toUtf8() + "/bin:" + path_);
    qputenv("LD_LIBRARY_PATH", (libraries + ':' + libraries + "/slurm-wlm:" + data("stand-ins")).toUtf8());
    for (size_t index = 0; index < daemons_.size(); ++index) {
        QProcess& daemon = daemons_[index];
        daemon.setEnvironment(QProcess::systemEnvironment() << "LD_PRELOAD=" + data("libloopback_only.so"));
        daemon.setStandardErrorFile(folder_.filePath("log"), QIODevice::Append);
        if (index == 0)
            daemon.start(prefix + "/sbin/slurmctld-wlm", {"-D"});
        else
            daemon.start(prefix + "/sbin/slurmd-wlm",
                         {"-D", "-d", prefix + "/sbin/slurmstepd-wlm", "-N", QString("n%1").arg(index)});
    }
    waitFor([] { return runProgram("sinfo", {"--noheader", "--format=%D %t"}).out == "3 idle\n"; }, "Slurm's nodes");
}

SlurmCluster::~SlurmCluster() {
    const auto hasNoJobs = [] {
        QProcess queue;
        queue.start("squeue", {"--noheader"});
        queue.waitForFinished();
        return queue.readAll().isEmpty();
    };
    QProcess::execute("scancel", {"--partition=all"});
    // A step that cannot tell the controller of its end keeps trying, and keeps its node's daemon alive.
    std::ignore = QTest::qWaitFor(hasNoJobs, std::chrono::seconds(20));
    QProcess::execute("scontrol", {"shutdown"});
    qputenv("PATH", path_);
    qputenv("LD_LIBRARY_PATH", libraries_);
}

QStringList SlurmCluster::jobs() {
    return runProgram("squeue", {"--noheader", "--format=%A"}).out.split('\n', Qt::SkipEmptyParts);
}

SshNodes::SshNodes() {
    QFile::rename(command(), folder.filePath("real-ssh"));
    const QString script = "#!/bin/sh\n"
                           "while [ \"${1#-}\" != \"$1\" ]; do shift; done\n"
                           "node=$1\nshift\n"
                           "[ $node != dead ] || { echo 'Connection refused' >&2; exit 255; }\n"
                           "exec %1 -p %2 TestBox \"export SLURMD_NODENAME=$node;\" \"$@\"\n";
    writeFile(command(), script.arg(folder.filePath("real-ssh"), machine.address.section(':', -1)).toUtf8());
    QFile::setPermissions(command(), QFile::ReadOwner | QFile::ExeOwner);
}

SimulatedJob::SimulatedJob(int nodes, int ranksOfEach, int oddRank)
    : nodes_(nodes), ranksOfEach_(ranksOfEach), oddRank_(oddRank) {
    QFile::copy(QFileInfo("/bin/sh").canonicalFilePath(), folder_.filePath("srun"));
}

QStringList SimulatedJob::command() const {
    return {folder_.filePath("srun"), "-c", R"(echo "$WARPLIGHT_JOB" >"$0"; sleep 100; true)", folder_.filePath("job")};
}

void SimulatedJob::connectNodes() {
    waitFor([this] { return contentsOf(folder_.filePath("job")).endsWith('\n'); }, "the launcher");
    const QString job = contentsOf(folder_.filePath("job")).trimmed();
    const Machine head{.address = contentsOf(job + agent::jobAddressFile), .keyFile = job + agent::jobKeyFile};
    for (int node = 0; node < nodes_; ++node) {
        Transport& transport = *transports_.emplace_back(std::make_unique<Transport>(head));
        Channel& channel = transport.channel();
        connect(&channel, &Channel::opened, this, [this, &channel, node] { sendState(channel, node, 0, false); });
        connect(&channel, &Channel::received, this,
                [this, &channel, node, controls = quint64(0)](const protocol::Message& message) mutable {
                    if (const auto* control = std::get_if<protocol::node::Control>(&message)) {
                        ++controls;
                        sendState(channel, node, controls, control->action == protocol::node::Action::Pause);
                    }
                    const auto* order = std::get_if<protocol::node::ForRank>(&message);
                    if (order && std::holds_alternative<command::Start>(order->command))
                        channel.send(protocol::node::FromRank{order->pid, event::Ended{{}, "It is simulated."}});
                });
        transport.open();
    }
}

void SimulatedJob::sendState(Channel& channel, int node, quint64 controls, bool isPaused) const {
    constexpr int depth = 40;
    protocol::node::State state{QString("node%1").arg(node), controls};
    for (int local = 0; local < ranksOfEach_; ++local) {
        const int rank = node * ranksOfEach_ + local;
        const ProcessId process{1000 + local, rank};
        state.ranks << ProcessState{.id = process,
                                    .command = "python3 train.py",
                                    .phase = isPaused ? ProcessPhase::Stopped : ProcessPhase::Running,
                                    .hasDebugger = false};
        const bool isOdd = rank == oddRank_;
        RankStack stack{.process = process, .nccl = {isOdd ? 6 : 7, "ncclDevKernel_AllReduce"}};
        for (int line = 1; line < depth; ++line)
            stack.frames << RankFrame{FrameSide::Python, {"_call_impl", "/env/site-packages/torch/nn/module.py", line}};
        stack.frames << RankFrame{FrameSide::Python, {"step", "/home/train.py", isOdd ? 1 : 2 + rank % 3}, true};
        if (isPaused)
            state.stacks << stack;
    }
    channel.send(state);
}

} // namespace warplight::test
