#include "engine/cluster/node.h"

#include "engine/remote/tls.h"

#include <QSslSocket>

namespace warplight {

Node::Node(QSslSocket* socket)
    : socket_(socket),
      socketsChannel_(std::make_unique<Channel>(true, [socket](const QByteArray& bytes) { socket->write(bytes); })),
      channel_(socketsChannel_.get()) {
    socket->setParent(nullptr);
    socket->disconnect(socket);
    socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    const auto loseFor = [this](const QString& reason) {
        lose(tr("The connection to %1 was lost. %2").arg(name_, reason).trimmed());
    };
    connect(socket, &QSslSocket::readyRead, this, [this] { channel_->feed(socket_->readAll()); });
    connect(socket, &QSslSocket::disconnected, this, [loseFor] { loseFor({}); });
    connect(channel_, &Channel::broke, this, loseFor);
    listen();
}

Node::Node(QString name, const Machine& machine, const QString& slurmJob)
    : name_(std::move(name)), transport_(std::make_unique<Transport>(machine, "--node")),
      channel_(&transport_->channel()) {
    connect(transport_.get(), &Transport::failed, this, &Node::lose);
    listen();
    post(protocol::node::Join{slurmJob});
    // It may still come, as after a password has been typed, but nothing waits for it.
    QTimer::singleShot(handshakeLimitMs, this, [this] {
        if (!channel_->isOpen())
            setProblem(tr("%1 does not answer.").arg(name_));
    });
    // Later, since it may fail at once, and nobody listens yet.
    QMetaObject::invokeMethod(transport_.get(), &Transport::open, Qt::QueuedConnection);
}

Node::~Node() {
    close();
    if (socket_ && problem_.isEmpty() && socket_->state() != QAbstractSocket::UnconnectedState)
        socket_->waitForDisconnected(1000);
}

void Node::listen() {
    connect(channel_, &Channel::received, this, &Node::hear);
    connect(channel_, &Channel::opened, this, [this] {
        for (const protocol::Message& message : std::exchange(waiting_, {}))
            channel_->send(message);
        setProblem({});
    });
    connect(channel_, &Channel::quietChanged, this,
            [this](bool isQuiet) { setProblem(isQuiet ? tr("%1 does not answer.").arg(name_) : QString()); });
}

void Node::close() {
    isLost_ = true;
    if (transport_)
        return transport_->close();
    socket_->disconnect(this);
    socket_->flush();
    socket_->disconnectFromHost();
}

void Node::post(const protocol::Message& message) {
    if (isLost_)
        return;
    if (channel_->isOpen())
        channel_->send(message);
    else
        waiting_ << message;
}

void Node::control(protocol::node::Action action, qint64 pid) {
    ++controlsSent_;
    post(protocol::node::Control{action, pid});
}

void Node::send(qint64 pid, const Command& command) {
    post(protocol::node::ForRank{pid, command});
}

void Node::hear(const protocol::Message& message) {
    if (isLost_)
        return;
    if (const auto* state = std::get_if<protocol::node::State>(&message)) {
        state_ = *state;
        if (name_.isEmpty())
            name_ = state->name;
        emit changed();
    } else if (const auto* news = std::get_if<protocol::node::FromRank>(&message)) {
        emit heard({.pid = news->pid, .node = name_}, news->event);
    } else if (const auto* announcement = std::get_if<protocol::node::Announced>(&message)) {
        protocol::node::Announced named = *announcement;
        named.process.id.node = name_;
        emit announced(named);
    }
}

void Node::setProblem(const QString& problem) {
    if (isLost_ || problem == problem_)
        return;
    problem_ = problem;
    emit changed();
}

void Node::lose(const QString& reason) {
    if (isLost_)
        return;
    problem_ = reason;
    close();
    emit lost();
}

bool Node::isAwaited() const {
    if (!problem_.isEmpty())
        return false;
    const auto lacksStack = [this](const ProcessState& rank) {
        return rank.phase == ProcessPhase::Stopped && !stackOf(rank.id.pid);
    };
    return !state_ || state_->controlsObeyed != controlsSent_ || std::ranges::any_of(state_->ranks, lacksStack);
}

QList<ProcessState> Node::ranks() const {
    QList<ProcessState> ranks = state_ ? state_->ranks : QList<ProcessState>();
    for (ProcessState& rank : ranks) {
        rank.id.node = name_;
        if (!problem_.isEmpty() && rank.phase != ProcessPhase::Ended) {
            rank.phase = ProcessPhase::Unknown;
            rank.description = problem_;
        }
    }
    return ranks;
}

std::optional<RankStack> Node::stackOf(qint64 pid) const {
    for (const RankStack& stack : state_ ? state_->stacks : QList<RankStack>())
        if (stack.process.pid == pid)
            return stack;
    return std::nullopt;
}

} // namespace warplight
