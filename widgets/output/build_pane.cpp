#include "widgets/output/build_pane.h"

#include "widgets/common/theme.h"
#include "widgets/common/wrapping_delegate.h"

#include <QDir>
#include <QRegularExpression>
#include <QThread>
#include <csignal>

namespace warplight {
namespace {

// Scrolling lays out every line, so it is not done for each new one.
constexpr int followMs = 200;

} // namespace

Place placeInCompilerMessage(const QString& text) {
    static const QRegularExpression place(
        R"(^(?:In file included from |\s+from )?(\S.*?\.\w+)(?::(\d+)[:,]|\((\d+)\):))");
    const QRegularExpressionMatch match = place.match(text);
    return {{}, match.captured(1), (match.captured(2) + match.captured(3)).toInt()};
}

BuildPane::BuildPane(Workspace& workspace) : workspace_(workspace) {
    lines_->setAccessibleName(tr("Build output"));
    theme::useCodeFont(lines_);
    lines_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    lines_->setFrameShape(QFrame::NoFrame);
    new WrappingDelegate(lines_, [](const QModelIndex&) { return true; });
    lines_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    lines_->addItem(tr("File → Open a CMake Build sets up a build before each launch."));
    busy_->setRange(0, 0);
    follow_.setSingleShot(true);
    follow_.setInterval(followMs);
    connect(&follow_, &QTimer::timeout, this, [this] {
        if (!firstError_.isValid())
            lines_->scrollToBottom();
    });
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(lines_, 0, 0, 1, 2);
    layout->addWidget(busy_, 1, 0);
    layout->addWidget(cancel_, 1, 1);
    stop();
    connect(&workspace, &Workspace::buildWanted, this, &BuildPane::start);
    connect(&workspace.session(), &Session::rebuilt, this, &BuildPane::present);
    connect(cancel_, &QPushButton::clicked, this, [this] {
        addLine(tr("Cancelled."));
        finish(false);
    });
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(lines_, signal, this, [this](const QListWidgetItem* item) {
            if (const Place place = placeInCompilerMessage(item->text()); !place.file.isEmpty())
                emit workspace_.sourceWanted(QDir::cleanPath(QDir(directory_).absoluteFilePath(place.file)),
                                             place.line);
        });
}

BuildPane::~BuildPane() {
    stop();
}

void BuildPane::start() {
    stop();
    lines_->clear();
    const BuildSettings& build = workspace_.project().build;
    directory_ = build.directory;
    QStringList arguments{"--build", build.directory, "--parallel", QString::number(QThread::idealThreadCount())};
    if (!build.target.isEmpty())
        arguments << "--target" << build.target;
    if (!build.configuration.isEmpty())
        arguments << "--config" << build.configuration;
    process_ = new QProcess;
    process_->setProcessChannelMode(QProcess::MergedChannels);
    process_->setUnixProcessParameters(QProcess::UnixProcessFlag::CreateNewSession);
    connect(process_, &QProcess::readyRead, this, [this] {
        while (process_->canReadLine())
            addLine(QString::fromUtf8(process_->readLine()));
    });
    connect(process_, &QProcess::finished, this,
            [this](int status, QProcess::ExitStatus how) { finish(status == 0 && how == QProcess::NormalExit); });
    connect(process_, &QProcess::errorOccurred, this, [this] {
        addLine(tr("Cannot run %1: %2.").arg("cmake", process_->errorString()));
        finish(false);
    });
    busy_->show();
    cancel_->show();
    process_->start("cmake", arguments, QIODevice::ReadOnly);
}

void BuildPane::present(const RebuildOutcome& outcome) {
    lines_->clear();
    directory_ = outcome.directory;
    for (const QString& line : (outcome.log + outcome.error).split('\n', Qt::SkipEmptyParts))
        addLine(line);
    lines_->setCurrentIndex(firstError_);
}

// The compilers get the signal too, and the process is let go of without waiting for it.
void BuildPane::stop() {
    busy_->hide();
    cancel_->hide();
    QProcess* process = std::exchange(process_, nullptr);
    if (!process)
        return;
    process->disconnect(this);
    process->setParent(QCoreApplication::instance());
    if (process->processId() <= 0)
        return process->deleteLater();
    connect(process, &QProcess::finished, process, &QObject::deleteLater);
    kill(-pid_t(process->processId()), SIGTERM);
}

void BuildPane::addLine(const QString& text) {
    constexpr int mostLines = 10000;
    static const QRegularExpression colourOrEnd(R"(\x1b\[[0-9;]*[mK]|\s+$)");
    // The first errors are the ones that matter, so they are never pushed out.
    if (lines_->count() >= mostLines && firstError_.isValid())
        return;
    if (lines_->count() >= mostLines)
        delete lines_->item(0);
    auto* item = new QListWidgetItem(text.left(2000).remove(colourOrEnd), lines_);
    item->setToolTip(plainToolTip(item->text()));
    if (!placeInCompilerMessage(item->text()).file.isEmpty()) {
        const bool isError = text.contains("error");
        item->setForeground(isError ? theme::fault() : palette().link().color());
        firstError_ =
            isError && !firstError_.isValid() ? QPersistentModelIndex(lines_->indexFromItem(item)) : firstError_;
    }
    if (!follow_.isActive())
        follow_.start();
}

void BuildPane::finish(bool succeeded) {
    stop();
    lines_->setCurrentIndex(firstError_);
    emit workspace_.built(succeeded);
}

} // namespace warplight
