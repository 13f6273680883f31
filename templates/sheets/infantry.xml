{# One platoon's strip of a record sheet. About four share a page. Lengths are millimetres, and type sizes are
   points. docs/templates.md explains the elements, the blocks and the data in `platoon`. #}

<column format="1" name="strip" gap="0.6">

  <row name="heading" height="5.8" underline="rule" inset="0 0 0.7 0" gap="2.5">
    <block name="title"/>
    <block name="badges" width="fit"/>
    <text label="Ground MP" size="11" face="black" width="fit">{{ platoon.ground_mp }}</text>
    {% if platoon.mode %}
    <text label="{{ platoon.mode }}" size="11" face="black" width="fit">{{ platoon.mode_mp }}</text>
    {% endif %}
    <text label="Divisor" size="11" face="black" width="fit">{{ platoon.divisor }}</text>
    {% if platoon.bv != platoon.base_bv %}
    <text label="Base BV" size="11" width="fit">{{ platoon.base_bv }}</text>
    {% endif %}
    <text label="BV" size="11" face="black" width="fit">{{ platoon.bv }}</text>
  </row>

  <row name="crew" height="4" gap="2.5">
    <text name="facts" size="7">{{ platoon.facts }}</text>
    {% if options.pilots != "none" %}
    <text label="Leader" size="8" face="bold" width="48">{{ platoon.leader }}</text>
    <text label="Gunnery" size="9" face="black" width="18">{{ platoon.gunnery }}</text>
    {% if platoon.attacks_mechs %}
    <text label="Anti-'Mech" size="9" face="black" width="20">{{ platoon.anti_mech }}</text>
    {% endif %}
    {% endif %}
  </row>

  <block name="troopers" height="{{ 17.6 if platoon.attacks_mechs else 15.5 }}"/>
  <block name="ranges" height="6"/>

  {# Each list takes the height that it needs. If they do not all fit, they continue on another page. #}
  <row name="lists" gap="3">
    <column name="troopers' lists" flow="yes">
      <block name="outfit"/>
      {% if platoon.field_guns %}<block name="notes"/>{% endif %}
    </column>
    <column name="other lists" flow="yes">
      <block name="field-guns"/>
      <block name="ammunition"/>
      {% if not platoon.field_guns %}<block name="notes"/>{% endif %}
    </column>
  </row>

</column>
