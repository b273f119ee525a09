#include "widgets/sources/sources_pane.h"

#include <QShortcut>

namespace warplight {
namespace {

QTreeWidgetItem* addRow(QTreeWidgetItem* parent, const QString& text, const QString& tip, const Place& place = {}) {
    auto* item = new QTreeWidgetItem(parent, {text});
    item->setToolTip(0, plainToolTip(tip));
    item->setData(0, Qt::UserRole, QVariant::fromValue(place));
    return item;
}

// With its last slash. The paths are sorted.
qsizetype lengthOfSharedFolder(const QStringList& paths) {
    const auto differing = std::ranges::mismatch(paths.first(), paths.last()).in1;
    return paths.first().first(differing - paths.first().begin()).lastIndexOf('/') + 1;
}

} // namespace

SourcesPane::SourcesPane(Workspace& workspace) : Pane(workspace), summary_(plainLabel()), search_(workspace.session()) {
    sought_->setPlaceholderText(tr("Search in files"));
    sought_->setAccessibleName(sought_->placeholderText());
    sought_->setClearButtonEnabled(true);
    addBar()->addWidget(sought_);
    styleAsList(tree_, tr("Source files"));
    tree_->setRootIsDecorated(true);
    tree_->setHeaderHidden(true);
    summary_->setObjectName("searchSummary");
    summary_->setWordWrap(true);
    summary_->setMargin(4);
    auto* contents = new QWidget;
    auto* layout = new QVBoxLayout(contents);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(tree_, 1);
    layout->addWidget(summary_);
    setContents(contents);

    connect(sought_, &QLineEdit::returnPressed, this, &SourcesPane::search);
    connect(sought_, &QLineEdit::textChanged, this, [this](const QString& text) {
        if (text.isEmpty())
            showFiles();
    });
    new QShortcut(
        Qt::Key_Escape, this, [this] { sought_->clear(); }, Qt::WidgetWithChildrenShortcut);
    connect(&search_, &FileSearch::found, this, &SourcesPane::addMatches);
    connect(&search_, &FileSearch::progressed, this, [this] { summary_->setText(search_.summary()); });
    connect(&session(), &Session::started, this, [this] { paths_.clear(); });
    connect(&workspace, &Workspace::buildSourcesChanged, this, [this] {
        if (session().state() != State::Idle)
            return;
        paths_.clear();
        showNotStopped({});
    });
    connect(tree_, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        if (const auto place = item->data(0, Qt::UserRole).value<Place>(); !place.file.isEmpty())
            emit this->workspace().sourceWanted(place.file, place.line);
    });
}

void SourcesPane::beginSearch(const QString& text) {
    if (!text.isEmpty())
        sought_->setText(text);
    sought_->setFocus();
    sought_->selectAll();
}

// Listing is slow in a large program. Libraries may have been loaded since the last stop, but hardly during a step.
void SourcesPane::refresh() {
    if (!paths_.isEmpty() && (listedAtStop_ == session().stopCount() || session().stop().reason == StopReason::Step))
        return showContents();
    load(SourceFilesRequest{}, [this](const SourceFiles& files) {
        listedAtStop_ = session().stopCount();
        if (files.paths.isEmpty())
            return showMessage(tr("The program names no source files. Build it with -g."));
        setPaths(files.paths);
    });
}

void SourcesPane::showNotStopped(const QString&) {
    if (paths_.isEmpty()) {
        QStringList built = workspace().buildSources();
        built.sort();
        setPaths(built);
    }
    if (paths_.isEmpty())
        showMessage(tr("The program's source files are listed here once it has stopped. F10 stops it at main."));
    else
        showContents();
}

void SourcesPane::setPaths(const QStringList& paths) {
    if (paths == paths_)
        return;
    paths_ = paths;
    search();
}

void SourcesPane::search() {
    if (sought_->text().isEmpty())
        return showFiles();
    tree_->clear();
    tree_->setTextElideMode(Qt::ElideRight);
    summary_->show();
    search_.start(paths_, sought_->text(), workspace().project().sourceEncoding);
}

void SourcesPane::showFiles() {
    constexpr qsizetype mostToExpand = 40;
    search_.cancel();
    summary_->hide();
    tree_->clear();
    tree_->setTextElideMode(Qt::ElideLeft);
    if (!paths_.isEmpty())
        addFolder(tree_->invisibleRootItem(), paths_, 0);
    if (paths_.size() <= mostToExpand)
        tree_->expandAll();
    else
        tree_->expandToDepth(0);
}

// The paths have `start` characters in common, which the rows above show. Folders with one child share a row.
void SourcesPane::addFolder(QTreeWidgetItem* parent, const QStringList& paths, qsizetype start) {
    const qsizetype length = std::max(start, lengthOfSharedFolder(paths));
    const QString folder = paths.first().first(length);
    QTreeWidgetItem* row = addRow(parent, folder.sliced(start), folder);
    QMap<QString, QStringList> bySubfolder;
    QStringList files;
    for (const QString& path : paths) {
        if (const qsizetype slash = path.indexOf('/', length); slash >= 0)
            bySubfolder[path.first(slash)] << path;
        else
            files << path;
    }
    for (const QStringList& inside : std::as_const(bySubfolder))
        addFolder(row, inside, length);
    for (const QString& path : std::as_const(files))
        addRow(row, path.sliced(length), path, {{}, path});
}

void SourcesPane::addMatches(const QString& path, const QList<FileSearch::Match>& matches) {
    QTreeWidgetItem* file = addRow(tree_->invisibleRootItem(), path.section('/', -1), path, {{}, path});
    for (const FileSearch::Match& match : matches)
        addRow(file, QString::number(match.line) + ": " + match.text, match.text, {{}, path, match.line});
    file->setExpanded(true);
}

} // namespace warplight
