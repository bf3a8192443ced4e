// A tongue of flame stands on its vertex and turns to face the eye. A spark rises from its own.

#include "guarded.glsl"
#include "sprite.glsl"

uniform float time;

out vec2 uv;
flat out float seed;
flat out float spark;  // its brightness; 0 for a flame

void main() {
    vec2 size = p3d_Normal.xy;
    vec3 corner;
    seed = p3d_Normal.z;
    uv = p3d_MultiTexCoord0;
    if (size.y > 0.0) {
        vec3 right = unit(cross(p3d_Vertex.xyz - eye_place(), vec3(0.0, 0.0, 1.0)));
        corner = p3d_Vertex.xyz + right * (uv.x * size.x) + vec3(0.0, 0.0, (0.5 + 0.5 * uv.y) * size.y);
        spark = 0.0;
    } else {
        float age = fract(time * 0.4 + seed * 7.0) * 1.8, turn = 40.0 * seed + 5.0 * age;
        vec3 drift = vec3(0.05 * sin(turn), 0.03 * cos(turn), 0.6) * age;
        corner = corner_facing_the_eye(p3d_Vertex.xyz + drift, size.x * step(age, 1.0));
        spark = max(0.01, 1.0 - age * age);
    }
    gl_Position = p3d_ViewProjectionMatrix * vec4(corner, 1.0);
}
