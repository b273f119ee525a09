#include "engine/project/project.h"

#include "engine/api/text.h"
#include "engine/machine/files.h"
#include "engine/project/fields.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QLockFile>
#include <QStandardPaths>

namespace warplight {
namespace {

QByteArray compactText(const QJsonValue& value) {
    return QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).sliced(1).chopped(1);
}

// A breakpoint is the same one with or without its anchor.
QByteArray identityOf(const QJsonValue& item) {
    QJsonObject object = item.toObject();
    object.remove("anchor");
    return compactText(item.isObject() ? object : item);
}

QSet<QByteArray> identitiesIn(const QJsonArray& items) {
    QSet<QByteArray> identities;
    for (const auto& item : items)
        identities << identityOf(item);
    return identities;
}

QJsonArray mergeSets(const QJsonArray& base, const QJsonArray& ours, const QJsonArray& theirs) {
    const QSet<QByteArray> old = identitiesIn(base);
    const QSet<QByteArray> removed = old - identitiesIn(theirs);
    const QSet<QByteArray> seen = old + identitiesIn(ours);
    QJsonArray merged;
    for (const auto& item : ours)
        if (!removed.contains(identityOf(item)))
            merged << item;
    for (const auto& item : theirs)
        if (!seen.contains(identityOf(item)))
            merged << item;
    return merged;
}

bool differsOnlyInAnchors(QJsonObject one, QJsonObject other) {
    const QJsonArray ones = one.take("breakpoints").toArray();
    const QJsonArray others = other.take("breakpoints").toArray();
    return one == other && identitiesIn(ones) == identitiesIn(others);
}

// Saving would lose them.
void keepCommentsOf(const QString& file, QStringList& notices) {
    if (!hasComments(file))
        return;
    QString copy = file + ".orig";
    for (int number = 2; QFileInfo::exists(copy); ++number)
        copy = file + ".orig" + QString::number(number);
    writeFile(copy, readFile({file}).contents);
    notices << Tr::tr("Saving the project drops its comments, so the file as you wrote it is kept as %1.").arg(copy);
}

// Not beside the project, where a version control system would see it.
QString lockPathOf(const QString& file) {
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/warplight/locks");
    folder.mkpath(".");
    const QByteArray name = QFileInfo(file).canonicalFilePath().toUtf8();
    return folder.filePath(QCryptographicHash::hash(name, QCryptographicHash::Sha1).toHex());
}

} // namespace

QJsonObject mergeProjects(const QJsonObject& base, const QJsonObject& ours, const QJsonObject& theirs,
                          QStringList& conflicts) {
    static const QStringList sets{"breakpoints", "watches", "sourceMappings", "syncFiles", "compileCommands"};
    QJsonObject merged = ours;
    QStringList keys = base.keys() + theirs.keys();
    keys.removeDuplicates();
    for (const QString& key : std::as_const(keys)) {
        if (theirs[key] == base[key] || theirs[key] == ours[key])
            continue;
        if (ours[key] == base[key])
            merged[key] = theirs[key];
        else if (ours[key].isObject() && theirs[key].isObject())
            merged[key] = mergeProjects(base[key].toObject(), ours[key].toObject(), theirs[key].toObject(), conflicts);
        else if (sets.contains(key))
            merged[key] = mergeSets(base[key].toArray(), ours[key].toArray(), theirs[key].toArray());
        else
            conflicts << Tr::tr("“%1” was changed both here and in the project's file. This window's value stays, and "
                                "the file's was %2.")
                             .arg(key, QString::fromUtf8(compactText(theirs[key])));
    }
    return merged;
}

Synchronized synchronizeProject(const QString& file, const QJsonObject& base, const QJsonObject& ours) {
    constexpr int patienceMs = 2000;
    // Without the lock, as on a full disk, saving is still better than not.
    QLockFile turn(lockPathOf(file));
    turn.tryLock(patienceMs);
    const bool exists = QFileInfo::exists(file);
    if (!exists && ours == base)
        return {base};
    const Project stored = exists ? Project::read(file).orThrow() : Project{};
    const QJsonObject theirs = exists ? stored.toJson() : base;
    Synchronized result{{}, theirs == base ? QStringList() : stored.warnings};
    result.contents = mergeProjects(base, ours, theirs, result.notices);
    // New anchors alone are not worth a file's comments.
    if (exists && (result.contents == theirs || (differsOnlyInAnchors(result.contents, theirs) && hasComments(file))))
        return result;
    if (exists)
        keepCommentsOf(file, result.notices);
    writeFile(file, QJsonDocument(result.contents).toJson());
    return result;
}

} // namespace warplight
