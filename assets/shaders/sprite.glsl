// For a vertex stage that turns squares to face the eye. Their corners run from -1 to 1.

#include "guarded.glsl"

uniform mat4 p3d_ViewProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Color;
in vec2 p3d_MultiTexCoord0;

vec3 eye_place() { return p3d_ViewMatrixInverse[3].xyz; }

vec3 corner_facing_the_eye(vec3 centre, float radius) {
    vec3 ahead = unit(centre - eye_place());
    vec3 right = unit(cross(ahead, p3d_ViewMatrixInverse[1].xyz));
    return centre + radius * (p3d_MultiTexCoord0.x * right + p3d_MultiTexCoord0.y * cross(right, ahead));
}
