// A figure or a pair of gloves, bent by its bones.

#include "turned.glsl"

uniform mat4 p3d_ViewProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;
uniform vec4 bones[MOUTH + 1];  // each is a quaternion; then its joint's place, and a stretch along z
uniform vec4 pivots[BONES];     // where each joint was modelled
uniform float time;
uniform vec4 appearance[1];     // 1 while it talks, the phase of that, the opacity, and the bone whose hand glows

in vec4 p3d_Vertex;
in vec4 weave;
in vec4 bearing, dye, tied_to, weights;  // from 0 to 255, as view/fabrics.py has them

out vec3 place;
out vec3 to_eye;
out vec4 pattern;
centroid out vec3 facing;
centroid out vec4 tint;  // sRGB, and how open it is to the light
flat out int fabric;
flat out vec4 mood;  // the smile, the gape, the opacity, and 1 if it glows

void add_pull(float bone, float weight, vec3 point, vec3 normal, inout vec3 moved, inout vec3 faced) {
    int row = 2 * int(bone);
    vec4 turn = bones[row], shift = bones[row + 1];
    moved += weight * (turned(turn, (point - pivots[int(bone)].xyz) * vec3(1.0, 1.0, shift.w)) + shift.xyz);
    faced += weight * turned(turn, normal);
}

void main() {
    vec3 normal = bearing.xyz / 127.5 - 1.0, share = weights.xyz / 255.0;
    vec3 bent = vec3(0.0), bent_normal = vec3(0.0), moved = vec3(0.0), faced = vec3(0.0);
    add_pull(tied_to.x, share.x, p3d_Vertex.xyz, normal, bent, bent_normal);
    add_pull(tied_to.y, share.y, p3d_Vertex.xyz, normal, bent, bent_normal);
    add_pull(tied_to.z, share.z, p3d_Vertex.xyz, normal, bent, bent_normal);
    add_pull(tied_to.w, 1.0, bent, bent_normal, moved, faced);

    moved.z += 0.0025 * sin(1.5708 * time) * smoothstep(1.1, 1.35, p3d_Vertex.z);  // breathing

    gl_Position = p3d_ViewProjectionMatrix * vec4(moved, 1.0);
    place = moved;
    facing = faced;
    to_eye = p3d_ViewMatrixInverse[3].xyz - moved;
    pattern = weave * WEAVE_UNIT;
    tint = dye / 255.0;
    fabric = int(bearing.w);
    float beat = 6.2832 * (time + appearance[0].y), syllable = 0.55 + 0.3 * sin(4.3 * beat) + 0.2 * sin(1.7 * beat);
    float gape = mix(bones[MOUTH].y, syllable, appearance[0].x);
    mood = vec4(bones[MOUTH].x, gape, appearance[0].z, float(tied_to.w == appearance[0].w));
}
