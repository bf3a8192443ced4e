// The pins, or the ball. Each odd instance is the reflection of the one before.

uniform mat4 p3d_ViewProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;
uniform vec4 places[51];  // the ball, then the pins; w is 0 for one that is absent
uniform vec4 turns[51];   // quaternions

in vec4 p3d_Vertex;
in vec3 p3d_Normal;

out vec3 local;
out vec3 place;
centroid out vec3 facing;
out vec3 to_eye;
flat out float mirror;  // -1 in a reflection

vec3 turned(vec4 by, vec3 way) { return way + 2.0 * cross(by.xyz, cross(by.xyz, way) + by.w * way); }

void main() {
#ifdef PIN
    int index = 1 + gl_InstanceID / 2;
#else
    int index = 0;
#endif
    mirror = gl_InstanceID % 2 == 0 ? 1.0 : -1.0;
    // Mirrored twice, a triangle still faces outward; and these shapes are symmetrical.
    vec3 swap = vec3(1.0, mirror, 1.0), flip = vec3(1.0, 1.0, mirror);
    local = p3d_Vertex.xyz * swap;
    place = places[index].xyz + turned(turns[index], local) * places[index].w;
    facing = turned(turns[index], p3d_Normal * swap);
    to_eye = p3d_ViewMatrixInverse[3].xyz * flip - place;
    gl_Position = p3d_ViewProjectionMatrix * vec4(place * flip, 1.0);
}
