/* The lint's findings as text, and edits that plant mistakes in the projects of projects.h. */
#ifndef SUPPORT_FINDINGS_H
#define SUPPORT_FINDINGS_H

#include "support/projects.h"

#define EVENT(command, args) "{'command': 'EVENT_" command "', 'args': {" args "}}"
#define ON_TALK(event) "'scenes/0/actors/0/script/+': " event
#define BACKGROUND(file) "'backgrounds/0/filename': '" file "'"
#define SAY(text) ON_TALK(EVENT("TEXT", "'text': '" text "'"))
#define FORMAT(version) "'_version': '" version "',"
#define COLOUR_ONLY "'settings/colorMode': 'color',"
#define PLAYER(command, args) EVENT(command, "'actorId': 'player'" args)

/* Each finding as a line: "SEVERITY CODE: WHERE: PROBLEM FIX". */
const char *findings_of(const GbsProject *project);
/* `edits` are the members of an object, without its braces. */
const char *findings_after(const char *version, const char *edits);

#endif
