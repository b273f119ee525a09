#include "widgets/common/name_completer.h"

#include <QAbstractItemView>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QRegularExpression>

namespace warplight {
namespace {

QStringList gpuCoordinates() {
    return {"threadIdx", "blockIdx", "blockDim", "gridDim"};
}

bool isName(const QString& text) {
    static const QRegularExpression name(R"(^[A-Za-z_]\w*$)");
    return text.contains(name);
}

} // namespace

NameCompleter::NameCompleter(Workspace& workspace, QLineEdit* field, std::function<Place()> where)
    : QObject(field), workspace_(workspace), field_(field), where_(std::move(where)) {
    completer_->setWidget(field);
    completer_->setCaseSensitivity(Qt::CaseInsensitive);
    completer_->popup()->setAccessibleName(tr("Completions"));
    completer_->popup()->installEventFilter(this);
    connect(field, &QLineEdit::textEdited, this, &NameCompleter::follow);
    connect(field, &QLineEdit::editingFinished, this, [this] {
        isTyping_ = false;
        offer();
    });
    connect(completer_, qOverload<const QString&>(&QCompleter::activated), this, &NameCompleter::complete);
    connect(&workspace.session(), &Session::selectionChanged, this, [this] { asked_.reset(); });
}

// Tab takes the chosen name or the first. Enter takes only a chosen one, and otherwise ends the typing as usual.
bool NameCompleter::eventFilter(QObject*, QEvent* event) {
    if (event->type() != QEvent::KeyPress)
        return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key != Qt::Key_Tab && key != Qt::Key_Return && key != Qt::Key_Enter)
        return false;
    const QModelIndex chosen = completer_->popup()->currentIndex();
    const QString name = (chosen.isValid() ? chosen : completer_->completionModel()->index(0, 0)).data().toString();
    const bool takesName = chosen.isValid() || key == Qt::Key_Tab;
    isTyping_ = false;
    offer();
    if (takesName)
        complete(name);
    else
        QCoreApplication::postEvent(field_, event->clone());
    return true;
}

UnfinishedName NameCompleter::typed() const {
    return UnfinishedName::atEndOf(field_->text().left(field_->cursorPosition()));
}

void NameCompleter::follow() {
    isTyping_ = true;
    const UnfinishedName name = typed();
    if (!asked_ || asked_->owner != name.owner || asked_->access != name.access) {
        asked_ = name;
        collect();
    }
    offer();
}

void NameCompleter::collect() {
    Session& session = workspace_.session();
    asking_ = std::make_unique<QObject>();
    names_->setStringList({});
    const UnfinishedName name = typed();
    const Place current = session.isStopped() ? session.selection().frame.place : Place{};
    const Place place = where_ ? where_() : current;
    // The program's variables are those of the place where it stands, which a condition may not be for.
    const bool isHere = session.isStopped() && place.file == current.file;
    if (gpuCoordinates().contains(name.owner))
        return add({"x", "y", "z"});
    if (name.access.isEmpty() &&
        (place.file.endsWith(".cu") || place.file.endsWith(".cuh") || session.selection().focus.gpu))
        add(gpuCoordinates());
    if (!place.file.isEmpty() && (name.access.isEmpty() || where_))
        workspace_.readSource(place.file, asking_.get(), [this, place](const Result<SourceText>& source) {
            if (source)
                collectFromSource(source->lines, place);
        });
    if (name.access.isEmpty() && isHere && (!where_ || place.line == current.line)) {
        session.ask(LocalsRequest{}, asking_.get(), [this](const Result<Variables>& locals) {
            QStringList names;
            for (const Variable& local : locals.valueOr({}).items)
                names << local.name;
            add(names);
        });
    } else if (!name.owner.isEmpty() && session.isStopped() && (isHere || !where_)) {
        const QString object = name.access == "->" ? "*(" + name.owner + ')' : name.owner;
        session.ask(EvaluateRequest{{object}}, asking_.get(), [this](const Result<Variables>& values) {
            if (values && values->items.first().hasChildren)
                collectMembers(values->items.first().handle);
        });
    }
}

void NameCompleter::collectFromSource(const QStringList& lines, const Place& place) {
    constexpr int reach = 200;
    const UnfinishedName name = typed();
    const QRegularExpression member(R"((?<!\w))" + QRegularExpression::escape(name.owner + name.access) + R"((\w+))");
    QStringList names;
    for (int line = firstLineAround(lines, place, reach); line <= place.line; ++line) {
        const QString code = codeOf(lines.value(line - 1));
        if (name.access.isEmpty()) {
            names << namesIn(code);
            continue;
        }
        for (const QRegularExpressionMatch& match : member.globalMatch(code))
            names << match.captured(1);
    }
    add(names);
}

void NameCompleter::collectMembers(const QString& handle) {
    workspace_.session().ask(ChildrenRequest{handle}, asking_.get(), [this](const Result<Variables>& members) {
        QStringList names;
        for (const Variable& member : members.valueOr({}).items) {
            const bool isBaseOrAnonymous = member.name == member.type || member.name.startsWith('<');
            if (isBaseOrAnonymous)
                collectMembers(member.handle);
            else
                names << member.name;
        }
        add(names);
    });
}

void NameCompleter::add(const QStringList& names) {
    QStringList all = names_->stringList() + names;
    all.removeIf([](const QString& name) { return !isName(name); });
    all.removeDuplicates();
    all.sort(Qt::CaseInsensitive);
    if (all == names_->stringList())
        return;
    names_->setStringList(all);
    offer();
}

void NameCompleter::offer() {
    const UnfinishedName name = typed();
    completer_->setCompletionPrefix(name.stem);
    const bool hasBegun = !name.stem.isEmpty() || !name.owner.isEmpty();
    const bool isComplete = completer_->completionCount() == 1 && completer_->currentCompletion() == name.stem;
    if (isTyping_ && field_->isVisible() && hasBegun && !isComplete)
        completer_->complete();
    else
        completer_->popup()->hide();
}

void NameCompleter::complete(const QString& name) {
    const auto length = int(typed().stem.size());
    field_->setSelection(field_->cursorPosition() - length, length);
    field_->insert(name);
    isTyping_ = false;
    offer();
}

} // namespace warplight
