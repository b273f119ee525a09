#include "widgets/source/source_tabs.h"

#include "engine/api/source_paths.h"
#include "widgets/common/pane.h"
#include "widgets/common/preferences.h"
#include "widgets/dialogs/file_dialogs.h"
#include "widgets/dialogs/pick_dialog.h"
#include "widgets/source/hover_popup.h"
#include "widgets/source/inline_values.h"

#include <QStringConverter>

namespace warplight {

SourceMapping mappingBetween(const QString& missing, const QString& found) {
    QStringList from = missing.split('/');
    QStringList to = found.split('/');
    while (from.size() > 2 && to.size() > 2 && from.last() == to.last()) {
        from.removeLast();
        to.removeLast();
    }
    return {from.join('/'), to.join('/')};
}

SourceTabs::SourceTabs(Workspace& workspace)
    : workspace_(workspace), hover_(new HoverPopup(workspace, this)), groupsRequest_(workspace.session()),
      localsRequest_(workspace.session()) {
    tabs_->setDocumentMode(true);
    tabs_->setTabsClosable(true);
    tabs_->setMovable(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(banner_);
    layout->addWidget(tabs_, 1);
    layout->addWidget(find_);
    QLabel* hint = messageLabel();
    hint->setObjectName("noSource");
    hint->setText(tr("No source is open. Ctrl+O opens a file, in which a click beside a line sets a breakpoint."));
    layout->addWidget(hint, 1);
    const auto showHintIfEmpty = [this, hint] {
        tabs_->setVisible(tabs_->count() > 0);
        hint->setVisible(tabs_->count() == 0);
    };
    showHintIfEmpty();
    connect(this, &SourceTabs::editorChanged, hint, showHintIfEmpty);
    connect(tabs_, &QTabWidget::tabCloseRequested, this, [this](int index) { delete tabs_->widget(index); });
    connect(tabs_, &QTabWidget::currentChanged, this, &SourceTabs::editorChanged);
    connect(this, &SourceTabs::editorChanged, find_, [this] { find_->setEditor(editor()); });
    connect(&workspace, &Workspace::sourceWanted, this, &SourceTabs::open);
    connect(&workspace, &Workspace::pastShown, this, &SourceTabs::showPast);
    connect(&workspace, &Workspace::sourceChanged, this, &SourceTabs::reload);
    connect(&workspace.session(), &Session::selectionChanged, this, &SourceTabs::followSelection);
    connect(&workspace.session(), &Session::stateChanged, this, [this] {
        if (!workspace_.session().isStopped() && banner_->text() == frameNote_)
            banner_->hide();
        groups_.clear();
        showPast({}, {});
        locals_.clear();
        localsRequest_.cancel();
        markEditors();
    });
}

void SourceTabs::followSelection() {
    const Session& session = workspace_.session();
    const Frame& frame = session.selection().frame;
    showPast({}, {});
    if (session.stopCount() != seenStop_) {
        seenStop_ = session.stopCount();
        focusAtStop_ = session.selection().focus;
    }
    readInlineValues();
    if (const Place place = currentPlace(); !place.file.isEmpty()) {
        open(place.file, place.line);
    } else {
        frameNote_ =
            tr("%1 has no source lines. Choose a frame in the Call Stack, or see the Disassembly.").arg(frame.name());
        banner_->present(Banner::Severity::Note, frameNote_);
    }
    // After the other panes have asked, since this is the slowest read on a full GPU.
    QTimer::singleShot(0, this, [this] {
        if (workspace_.session().isStopped() && !workspace_.session().stop().kernels.isEmpty())
            groupsRequest_.ask(GpuStateRequest{}, [this](const Result<GpuState>& state) {
                groups_ = state ? state->groups : QList<ThreadGroup>();
                markEditors();
            });
    });
}

void SourceTabs::showPast(const Place& place, const QList<Variable>& values) {
    if (place.file.isEmpty() && pastPlace_.file.isEmpty())
        return;
    pastPlace_ = place;
    pastValues_ = values;
    if (banner_->text() == pastNote())
        banner_->hide();
    if (const Place shown = place.file.isEmpty() ? currentPlace() : place; !shown.file.isEmpty())
        open(shown.file, shown.line);
    markEditors();
}

QString SourceTabs::pastNote() {
    return tr("These are the values from the record, just before the line with the cursor.");
}

void SourceTabs::readInlineValues() {
    locals_.clear();
    localsRequest_.cancel();
    markEditors();
    const Place here = currentPlace();
    if (here.file.isEmpty() || here != workspace_.session().selection().frame.place ||
        !Preferences::stored().showsInlineValues)
        return;
    localsRequest_.ask(LocalsRequest{}, [this](const Result<Variables>& locals) {
        locals_ = locals.valueOr({}).items;
        markEditors();
    });
}

// A stop inside a library shows the Python line that has led there, until the user chooses a frame.
Place SourceTabs::currentPlace() const {
    const Session& session = workspace_.session();
    if (!session.isStopped())
        return {};
    const Selection& selection = session.selection();
    const bool isInLibrary = !selection.frame.usersCode && selection.focus == focusAtStop_;
    return isInLibrary ? session.stop().pythonPlace.value_or(selection.frame.place) : selection.frame.place;
}

void SourceTabs::markEditors() {
    const Place here = currentPlace();
    for (SourceEditor* each : tabs_->findChildren<SourceEditor*>()) {
        each->setCurrentLine(here.file == each->path() ? here.line : 0);
        QHash<int, qint64> counts;
        for (const ThreadGroup& group : std::as_const(groups_))
            if (group.place.file == each->path())
                counts[group.place.line] += group.threads;
        each->setThreadCounts(counts);
        each->setInlineValues({});
        if (valuesPlace().file == each->path())
            workspace_.readSource(each->path(), each, [this, each](const Result<SourceText>& source) {
                if (source && valuesPlace().file == each->path())
                    each->setInlineValues(
                        inlineValues(source->lines, valuesPlace(), pastPlace_.file.isEmpty() ? locals_ : pastValues_));
            });
    }
}

void SourceTabs::open(const QString& path, int line) {
    wanted_ = path;
    workspace_.readSource(path, this, [this, path, line](const Result<SourceText>& source) {
        if (wanted_ == path)
            source ? present(path, line, *source) : explainMissing(path, source.error());
    });
}

void SourceTabs::enter(const QString& path, int line) {
    entered_ = path;
    emit workspace_.sourceWanted(path, line);
}

void SourceTabs::present(const QString& path, int line, const SourceText& source) {
    const QList<SourceEditor*> editors = tabs_->findChildren<SourceEditor*>();
    const auto found = std::ranges::find(editors, path, &SourceEditor::path);
    SourceEditor* shown = found == editors.end() ? new SourceEditor(workspace_, path, *hover_) : *found;
    const QString name = path.section('/', -1);
    if (found == editors.end())
        tabs_->setTabToolTip(tabs_->addTab(shown, QString(name).replace('&', "&&")), plainToolTip(path));
    shown->setText(source.text);
    tabs_->setCurrentWidget(shown);
    if (line > 0)
        shown->goToLine(line);
    if (std::exchange(entered_, {}) == path || editors.isEmpty())
        shown->setFocus();
    markEditors();
    presentCaveat(name, source);
}

void SourceTabs::reload(const QString& path) {
    for (SourceEditor* each : tabs_->findChildren<SourceEditor*>()) {
        if (each->path() != path)
            continue;
        workspace_.readSource(path, each, [this, each](const Result<SourceText>& source) {
            if (source)
                each->setText(source->text);
            if (source && each == editor())
                presentCaveat(each->path().section('/', -1), *source);
        });
    }
}

void SourceTabs::chooseEncoding() {
    // The usual ones come first. Typing finds any other.
    const QStringList usual{"ISO-8859-1", "windows-1252", "GBK", "Big5", "Shift_JIS", "EUC-KR", "windows-1251"};
    QStringList names = usual + QStringConverter::availableCodecs();
    names.removeDuplicates();
    QList<PickDialog::Item> items;
    for (const QString& name : std::as_const(names))
        items << PickDialog::Item{name, {}, {}, [this, name] {
                                      workspace_.editProject([&](Project& project) { project.sourceEncoding = name; });
                                  }};
    auto* dialog = new PickDialog(tr("Choose an Encoding"), this);
    dialog->setItems(items);
    dialog->open();
}

void SourceTabs::presentCaveat(const QString& name, const SourceText& source) {
    const QString& encoding = workspace_.project().sourceEncoding;
    const Banner::Offer choose{tr("Choose Encoding…"), [this] { chooseEncoding(); }};
    const Stop& stop = workspace_.session().stop();
    const bool isRebuilt =
        (stop.onDevice || stop.replay.isPossible) &&
        std::ranges::any_of(stop.rebuild.files, [&name](const QString& file) { return isSameSource(file, name); });
    // The status line tells of an edit, and Python is not built.
    const bool isEdited = isRebuilt && !stop.rebuild.editedFiles.isEmpty();
    const qint64 built = isEdited || name.endsWith(".py") ? 0 : stop.binariesModified;
    if (!pastPlace_.file.isEmpty())
        banner_->present(Banner::Severity::Note, pastNote());
    else if (built > 0 && source.modified > built && isRebuilt)
        banner_->present(
            Banner::Severity::Warning,
            tr("%1 is newer than the program, so its rebuilt kernels may differ from the program's own.").arg(name));
    else if (built > 0 && source.modified > built)
        banner_->present(
            Banner::Severity::Warning,
            tr("%1 is newer than the program, so its lines may not match. Rebuild the program.").arg(name));
    else if (!source.isUnicode && encoding.isEmpty())
        banner_->present(Banner::Severity::Warning,
                         tr("%1 is not UTF-8, so some of its characters cannot be shown.").arg(name), {choose});
    else if (!source.isUnicode)
        banner_->present(Banner::Severity::Note, tr("%1 is read as %2.").arg(name, encoding), {choose});
    else
        banner_->hide();
}

void SourceTabs::explainMissing(const QString& path, const QString& error) {
    banner_->present(Banner::Severity::Warning,
                     error + ' ' + tr("If it has moved, say where: files beside it are then found too."),
                     {{tr("Locate…"), [this, path] { locate(path); }}});
}

void SourceTabs::locate(const QString& missing) {
    askOpenPaths(this, tr("Where is %1?").arg(missing.section('/', -1)), {}, [this, missing](const QStringList& found) {
        const SourceMapping mapping = mappingBetween(missing, found.first());
        workspace_.editProject([&](Project& project) { project.mappings.prepend(mapping); });
        emit workspace_.sourceLocated(mapping);
        open(found.first(), 0);
    });
}

} // namespace warplight
