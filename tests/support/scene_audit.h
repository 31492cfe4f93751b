/* The promises of content/template/scenery.h, checked from the outside by walking a body over the tiles. */
#ifndef SUPPORT_SCENE_AUDIT_H
#define SUPPORT_SCENE_AUDIT_H

#include "content/template/scenery.h"

/* Any legal request, however crowded. */
SceneRequest scene_any_request(const Library *library, const Template *template, Rng *stream);

/* NULL, or the first promise that the scene breaks. */
const char *scene_audit(const SceneRequest *request, const Scenery *scene);

#endif
