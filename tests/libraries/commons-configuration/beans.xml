<beans>
  <special config-class="app.Order" id="2" item="tea"/>
</beans>
