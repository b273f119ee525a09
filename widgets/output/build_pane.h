#pragma once

#include "widgets/common/pane.h"

#include <QListWidget>
#include <QProcess>
#include <QProgressBar>
#include <QPushButton>

namespace warplight {

// Runs the project's CMake build, and shows what the compiler says of a rebuilt file. A line that names a place in a
// file opens it.
class BuildPane : public QWidget {
    Q_OBJECT
public:
    explicit BuildPane(Workspace& workspace);
    ~BuildPane() override;

private:
    void start();
    void stop();
    void present(const RebuildOutcome& outcome);
    void addLine(const QString& text);
    void finish(bool succeeded);

    Workspace& workspace_;
    QPointer<QProcess> process_;
    QListWidget* lines_ = new QListWidget;
    QProgressBar* busy_ = new QProgressBar;
    QPushButton* cancel_ = new QPushButton(tr("Cancel"));
    QPersistentModelIndex firstError_;
    QTimer follow_;
    QString directory_; // That the compiler's paths start from.
};

// From a message of gcc, clang or nvcc. The file is empty if it names none.
Place placeInCompilerMessage(const QString& text);

} // namespace warplight
