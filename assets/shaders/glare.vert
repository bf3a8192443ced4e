#include "guarded.glsl"
#include "sprite.glsl"

out vec2 uv;
out vec3 tint;

void main() {
    // It is brought toward the eye, at the same apparent size, so that no wall cuts it.
    float radius = p3d_Normal.x, away = distance(eye_place(), p3d_Vertex.xyz);
    float share = max(0.3, 1.0 - radius / nonzero(away));
    vec3 corner = corner_facing_the_eye(mix(eye_place(), p3d_Vertex.xyz, share), radius * share);
    gl_Position = p3d_ViewProjectionMatrix * vec4(corner, 1.0);
    uv = p3d_MultiTexCoord0;
    tint = p3d_Color.rgb * ramp(radius, 3.0 * radius, away);
}
